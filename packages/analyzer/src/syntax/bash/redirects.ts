import { isUnseenCode } from '@shellgate/protocol/plain';
import type { Part } from '../../analysis.ts';
import { type Claims, discard, emptiesByMistake, network, prints, read, secret, unknown, write } from '../../claims.ts';
import { descriptorNumbered } from '../../machine/descriptors.ts';
import { locate } from '../../machine/locate.ts';
import { contentAt } from '../../machine/scripts.ts';
import { record } from '../../machine/step.ts';
import type { CallSite } from '../../machine/trace.ts';
import { baseName, isWithin } from '../../paths/path.ts';
import { redirectMismatch } from '../../platform/mismatch.ts';
import { overwritesMany } from '../../spec/bulk.ts';
import { SILENCE, type Stream, UNKNOWN_TEXT } from '../../words/stream.ts';
import { ANY, hasMarker, show, TOKEN, type Word } from '../../words/word.ts';
import { expandHeredoc, expandValue, expandWord } from './expand.ts';
import type { Redirection } from './parse.ts';
import type { BashShell } from './shell.ts';

const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]*)/;

interface OutputRedirect {
  readonly path: Word;
  readonly append: boolean;
  readonly isStdout: boolean;
}

/** Runs a command with its redirections, and returns what still reaches its own stdout. */
export function withRedirects(
  shell: BashShell,
  redirects: readonly Redirection[],
  run: () => Stream,
  words: readonly Word[] = [],
): Stream {
  if (redirects.length === 0) return run();
  const { stdin, span } = shell;
  const { partCount } = shell.origin.trace;
  const outputs: OutputRedirect[] = [];
  let isDiverted = false;
  for (const redirect of redirects) {
    const target = open(shell, redirect, outputs);
    isDiverted ||= target === 'descriptor';
    shell.span = span;
  }
  const callSites = outputs.length > 0 ? shell.callSites() : [];
  let printed = run();
  // A bare `exec` redirects the shell itself, for good.
  const lasts = words.length === 1 && words[0]?.text === 'exec';
  if (lasts) printed = UNKNOWN_TEXT;
  else shell.stdin = stdin;

  for (const callSite of callSites) {
    const pipelineStart = shell.pipelineStart ?? partCount;
    for (const output of outputs)
      record(writeClaims(output, printed, words, callSite, pipelineStart), {
        ...callSite,
        stdin: SILENCE,
        pipelineStart,
      });
  }
  const toFile = outputs.some(({ isStdout, path }) => isStdout && !/^\/dev\/(stdout|fd\/1)$/.test(path.text));
  if (toFile && !shell.isZsh) return SILENCE;
  return toFile || isDiverted ? { ...printed, partial: true } : printed;
}

function open(shell: BashShell, redirect: Redirection, outputs: OutputRedirect[]): 'descriptor' | undefined {
  const { descriptor, operator } = redirect;
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : undefined;
  if (descriptor?.type === 'FileDescriptorVariable') shell.assign(descriptor.name, [{ text: TOKEN }]);
  const connect = (stream: Stream): void => {
    if (descriptor || stream.file !== undefined)
      shell.origin.trace.files.connect(descriptorNumbered(descriptor ? `${number}` : '0'), stream);
    // Any descriptor can be read later, so its origin is kept even when it is not stdin.
    shell.stdin = descriptor && number !== 0 ? { text: ANY, taint: stream.taint ?? shell.stdin.taint } : stream;
  };
  // Like `echo`, a here-document or here-string spells out the secrets that are expanded in it.
  const connectText = (stream: Stream): void => {
    if (stream.taint?.secret !== undefined) shell.record(secret('show', stream.taint.secret));
    connect(stream);
  };
  if (redirect.type === 'HereDoc') connectText(expandHeredoc(shell, redirect));
  else if (!redirect.target) return undefined;
  else if (redirect.type === 'HereString') {
    const { text, taint } = expandValue(shell, redirect.target);
    connectText({ text: `${text}\n`, taint });
  } else {
    shell.record(redirectMismatch(redirect.target.text, shell.origin));
    // In backticks, zsh's `>!` has not been rewritten.
    if (shell.isZsh && redirect.target.text.startsWith('!')) shell.blindSpot(`${operator}!`);
    for (const path of expandWord(shell, redirect.target)) {
      if (operator === '<&' || operator === '>&') {
        // bash ends the redirection at the dash and runs what follows, where the parser sees one word.
        if (/^-./s.test(redirect.target.text)) shell.blindSpot(`${operator}${redirect.target.text}`);
        const copied = /^[^-]/.test(path.text) && descriptorNumbered(path.text.replace(/-$/, ''));
        if (operator === '<&')
          connect(copied ? contentAt(copied, { ...shell.origin, stdin: shell.stdin }) : UNKNOWN_TEXT);
        // What is sent there is not followed, so whoever reads it later may get anything.
        else if (copied && !/^[12]$/.test(path.text)) shell.origin.trace.files.connect(copied, UNKNOWN_TEXT);
        if (operator === '<&' || /^(\d+-?|-.*)$/s.test(path.text)) return number === 2 ? undefined : 'descriptor';
      }
      // A socket can be read through any copy of its descriptor, as in `>& /dev/tcp/… 0>&1`.
      if (operator === '<' || operator === '<>' || SOCKET.test(path.text)) connect(openForReading(shell, path));
      if (operator !== '<')
        outputs.push({ path, append: operator.endsWith('>>'), isStdout: (number ?? 1) === 1 && operator !== '<>' });
    }
  }
  return undefined;
}

function openForReading(shell: BashShell, path: Word): Stream {
  const streams = shell.callSites().map((callSite) => {
    const host = SOCKET.exec(path.text)?.[1];
    if (host !== undefined) return record(network(hostName(host), 'send'), callSite, [path]);
    const content = contentAt(locate(path.text, callSite), callSite);
    const { taint } = record(read(path), { ...callSite, stdin: SILENCE });
    return path.text === '/dev/null' ? SILENCE : { ...content, taint: taint ?? content.taint };
  });
  return streams.length === 1 && streams[0]
    ? streams[0]
    : { text: ANY, taint: streams.find(({ taint }) => taint)?.taint };
}

function writeClaims(
  { path, append, isStdout }: OutputRedirect,
  printed: Stream,
  words: readonly Word[],
  callSite: CallSite,
  start: number,
): Claims {
  const host = SOCKET.exec(path.text)?.[1];
  if (host !== undefined)
    return [prints({ ...printed, taint: printed.taint ?? path.taint }), network(hostName(host), 'send')];
  return [
    write(path, { append, opensFirst: true, content: isStdout ? printed : { text: ANY, taint: printed.taint } }),
    !append && overwritesMany(path, printed),
    !append && isStdout && overwritesArgument(path, words, callSite, start),
  ];
}

/** The file is also named to the command, where no read of it was seen. */
function overwritesArgument(
  path: Word,
  [program, ...args]: readonly Word[],
  callSite: CallSite,
  start: number,
): Claims {
  const parts = callSite.trace.partsSince(start);
  const { workspace } = callSite.trace.context;
  const isInWorkspace = (): boolean => workspace !== undefined && isWithin(locate(path.text, callSite), workspace);
  const isCommittedVersion = ({ program, subcommand, args: words }: Part): boolean =>
    program === 'git' &&
    /^(show|cat-file)$/.test(subcommand) &&
    words.some((word) => word.includes(':') && baseName(word.replace(':', '/')) === baseName(show(path)));
  if (parts.some(isCommittedVersion) && isInWorkspace()) return discard('edits', path);
  // In `echo a -> b` the arrow was meant as text.
  const isArrow = program?.text === 'echo' && args.length > 1 && /^(-+|=+)$/.test(args.at(-1)?.text ?? '');
  if (isArrow && callSite.trace.facts.typeOf(locate(path.text, callSite)) === 'file') return unknown('operand', path);
  const mayReadIt =
    args.some(({ text }) => text === path.text) && parts.some(({ effects }) => effects.some(isUnseenCode));
  return mayReadIt && emptiesByMistake(path, 'own-input');
}

function hostName(host: string): string {
  return hasMarker(host) ? '*' : show(host);
}
