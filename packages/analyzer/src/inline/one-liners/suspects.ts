import { type Claims, changeData, code, network, read, remove, secret, unknown, write } from '../../claims.ts';
import { holdsStatement, readSql } from '../../languages/sql/read-sql.ts';
import type { CodeRole } from '../../machine/trace.ts';
import { hostClaim } from '../../words/urls.ts';
import { ANY } from '../../words/word.ts';

const ARGUMENT = String.raw`[ \t]*\(?[ \t]*(?:(?<quote>["'])(?<text>.{0,2000}?)\k<quote>(?<rest>[ \t]*[.,+]?))?`;
const RUNS = String.raw`(?<![$@\w])(?:system|exec|shell_exec|passthru|popen|proc_open|spawn|execute|shell-command|capture[23]e?)\b`;
const DELETES = String.raw`(?<![$@\w])(?<name>unlink|rmdir|rmtree|remove_tree|rm_rf?|remove_(?:dir|entry)|(?:File|os|file)\.(?:delete|remove)|FileUtils\.rm(?:_f)?)\b`;
const OPENS = String.raw`\b(?<name>file_(?:get|put)_contents|readfile|(?:File|IO)\.(?:read|write)|open(?=\W{1,3}(?:my )?\$?\w+,)\W{1,3}(?:my )?\$?\w+,(?:\s*["'][<>]+["'],)?)`;
const QUERIES = String.raw`(?:\.|->|::|_)(?:execute(?:_batch)?|exec|query|prepare|do|run|statement)\b`;
const BACKTICKS = /`([^`]{1,2000})`|(?:\bqx|%x)[({/]([^)}/]{1,2000})/g;
const COMMENT_LINE = /^[ \t]*(#(?!\{)|\/\/|\/?\*+ ).*/gm;
const MOST_SUSPECTS = 50;

/** Code in a language with no parser here. What stands out in it is claimed, so that no model can clear that. */
export function inspectUnparsed(written: string, _: unknown, __: unknown, { isSkimmed }: CodeRole): Claims {
  const source = isSkimmed ? written.replace(COMMENT_LINE, '') : written;
  const calls = (name: string) => matches(source, new RegExp(name + ARGUMENT, 'g')).map(({ groups = {} }) => groups);
  return [
    unknown('code', written),
    calls(RUNS).map((call) => code('sh', argumentOf(call))),
    calls(QUERIES).map(({ text = '' }) => changesIn(text)),
    matches(source, BACKTICKS).map(([, first, second]) => code('sh', interpolated(first ?? second ?? ''))),
    calls(DELETES).map((call) =>
      remove(argumentOf(call), { recursive: /tree|rm_r|remove_/.test(call.name ?? '') || /recursive/.test(source) }),
    ),
    calls(OPENS).map((call) => fileClaim(call.name ?? '', call.text)),
    /%ENV|\bENV\.(to_h|each|inspect)|\$_ENV\b(?!\[)|getenv\(\)|phpinfo\(/.test(source) &&
      secret('show', 'the environment'),
    /\b(fsockopen|TCPSocket|IO::Socket|sockaddr_in)\b/.test(source) && network('*', 'send'),
    evaluated(source),
  ];
}

export function changesIn(sql: string, kinds: readonly ('drop' | 'change')[] = ['drop', 'change']): Claims {
  const statements = holdsStatement(sql) ? readSql(sql, 'sqlite') : [];
  return kinds.map((kind) => statements.some((each) => each.kind === kind) && changeData(kind, sql));
}

export function matches(source: string, pattern: RegExp): RegExpExecArray[] {
  const found: RegExpExecArray[] = [];
  for (const match of source.matchAll(pattern)) if (found.push(match) === MOST_SUSPECTS) break;
  return found;
}

function argumentOf({ text, quote, rest = '' }: Record<string, string>): string {
  if (text === undefined) return ANY;
  return (quote === '"' ? interpolated(text) : text) + (/[.,+]/.test(rest) && !text.startsWith('/') ? ` ${ANY}` : '');
}

function interpolated(text: string): string {
  return text.replace(/\$ENV\{HOME\}|#\{Dir\.home\}/g, '~').replace(/#\{[^}]{0,80}\}|[$@]\w+/g, ANY);
}

function fileClaim(call: string, text: string | undefined): Claims {
  if (text === undefined) return undefined;
  const path = interpolated(text.replace(/^[<>\s]+/, ''));
  if (/^https?:/.test(path)) return hostClaim(path, 'read');
  return /put|write|>/.test(call) || text.startsWith('>') ? write(path) : read(path);
}

function evaluated(source: string): Claims {
  if (!/\b(eval|system|exec|instance_eval|loadstring)\b/.test(source)) return undefined;
  const decoded = /decode_base64|base64_decode|decode64|gzinflate|\b(un)?pack\b/.exec(source)?.[0];
  const download = /\beval\b/.test(source) ? /https?:\/\/([\w.-]+)/.exec(source)?.[1] : undefined;
  return (
    (decoded ?? download) !== undefined && code('other', { text: ANY, taint: download ? { download } : { decoded } })
  );
}
