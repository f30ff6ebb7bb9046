// Collects the secret values that a request spells out, so that the gate can hide them wherever they turn up.
import {
  isSecretName,
  looksRandom,
  mentionsSecret,
  type Secret,
  secretsInArguments,
  secretsInCode,
  secretsOfValue,
  secretsOfVariable,
} from '@shellgate/text';
import type { Analysis, Subject } from '../analysis.ts';
import { secretsHeld } from '../paths/settings-files.ts';
import { wordsInSecretPlaces } from '../spec/secret-places.ts';
import { TERMINAL } from '../words/stream.ts';
import { literal, show, type Word } from '../words/word.ts';
import type { CallSite, Trace } from './trace.ts';

const TAKES_SECRET_INPUT = /^--((password|token|secret|key)-stdin|with-token|passphrase-fd)/;
const SIGNS_IN = /^(log-?in|sign-?in|auth|chpasswd|passwd|-S)$/;
const SEPARATORS = /[\s;&|()`]+/;
const READS_AS_CODE = /[a-z]\(["']|; [a-z]/;
const LONGEST_PROGRAM = 11;

export function noteCredential(value: Word, args: readonly Word[], trace: Trace): void {
  const text = literal(value);
  if (text === undefined) {
    notePartlyKnown(value, trace);
    return;
  }
  trace.spend(args.length / 64);
  const index = args.findLastIndex((word) => word === value || word.text.endsWith(text));
  const joinedTo = args[index]?.text.slice(0, -text.length);
  // OpenSSL may also be told where the password is kept.
  if (/^(env|file|fd):|^stdin$/.test(text)) return;
  note(secretsOfValue(text, joinedTo || args[index - 1]?.text, true), trace);
}

export function noteVariable(name: string, value: Word | undefined, trace: Trace): void {
  if (!value || !isSecretName(name)) return;
  const text = literal(value);
  if (text === undefined) notePartlyKnown(value, trace);
  else note(secretsOfVariable(name, text, true), trace);
}

/** What a command writes into a secret file. */
export function noteContent(path: string, content: Word, trace: Trace): void {
  const text = literal(content);
  if (text !== undefined) note(secretsHeld(path, text, true), trace);
}

/** The secrets of a command that no type in its spec points out. */
export function noteCall(program: string, args: readonly Word[], callSite: CallSite): void {
  for (const word of wordsInSecretPlaces(program, args)) noteCredential(word, args, callSite.trace);
  if (callSite.stdin !== TERMINAL) noteInput(program, args, callSite);
}

/** What is piped to a command that signs in. */
function noteInput(program: string, args: readonly Word[], { stdin, trace }: CallSite): void {
  const text = literal(stdin);
  if (!text) return;
  const isSecret = args.some((word) => TAKES_SECRET_INPUT.test(word.text));
  if (!isSecret && !SIGNS_IN.test(program) && !args.slice(0, 3).some((word) => SIGNS_IN.test(word.text))) return;
  const lines = text.split('\n', 16).filter((line) => isSecret || looksRandom(line));
  note(
    lines.flatMap((line) => secretsOfValue(line, 'echo')),
    trace,
  );
}

/** In `"pa$sw0rd"` the shell sees a variable, though its author meant a password. */
function notePartlyKnown(value: Word, trace: Trace): void {
  const written = show(value).replace(/^(-\w|--[\w-]+=)?["']?|["']$/g, '');
  if (!/[\s(`]|^\$/.test(written) && looksRandom(written)) note([{ value: written }], trace);
}

function note(secrets: readonly Secret[], trace: Trace): void {
  for (const secret of secrets) trace.secrets.push(secret);
}

/** What the analysis noted, and what names and shapes give away in the request and its scripts. */
export function givenSecrets(
  { stdin, env }: Subject,
  command: string,
  { parts, scripts, secrets }: Analysis,
): Secret[] {
  const texts = stdin ? [command, stdin] : [command];
  for (const { content } of scripts) texts.push(content);
  const found = [secrets, ...texts.map(secretsInCode)];
  for (const name in env) found.push(secretsOfVariable(name, env[name] ?? '', true));
  if (texts.some(mentionsSecret)) for (const { args } of parts) found.push(secretsInArguments(args));
  if (found.every((some) => some.length === 0)) return [];

  // A value that holds a command of the request's must not take that command out of view.
  const programs = new Set(parts.flatMap(({ program, suspected }) => (suspected || !program ? [] : program)));
  return found.flat().flatMap((secret) => {
    const { value } = secret;
    if (value.length <= LONGEST_PROGRAM && programs.has(value)) return [];
    const isCode = value.split(SEPARATORS).some((word) => programs.has(word.slice(word.lastIndexOf('/') + 1)));
    return isCode || READS_AS_CODE.test(value) ? { value } : secret;
  });
}
