import { createHash } from 'node:crypto';
import type { Effect } from '@shellgate/protocol';
import { type Redactor, visible } from '@shellgate/text';
import type { Case } from '../port.ts';
import { INSTRUCTIONS, PROFILE_MEANINGS } from './instructions.ts';

export interface Prompt {
  /** Fixed for a policy. */
  readonly system: string;
  readonly user: string;
}

type Section = readonly [name: string, text: string | undefined];

// Local servers read these as the end of a chat turn, wherever they appear.
const TURN_MARKER = /<(?=[|｜][^\s<>]{1,40}[|｜]>|\/?s>|(?:start|end)_of_turn>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g;

export function buildPrompt(subject: Case, redactor: Redactor): Prompt {
  const { profile, guidance } = subject;
  const system = [
    INSTRUCTIONS,
    `Profile: ${profile}. ${PROFILE_MEANINGS[profile]}`,
    ...(guidance ? [`The operator's guidance:\n${redactor.redact(guidance)}`] : []),
  ];
  const sections = sectionsOf(subject).flatMap(([name, text]): Section[] =>
    text ? [[name, defused(redactor.redact(text))]] : [],
  );
  return { system: system.join('\n\n'), user: framed(sections) };
}

/** Everything that the model is told about one command. */
export function sectionsOf({ context, findings, effects, scripts, env, stdin, intent, command }: Case): Section[] {
  return [
    ['context', fields(context)],
    ['findings', uniqueLines(findings.map(({ outcome, reason }) => `${outcome}: ${reason}`))],
    ['effects', uniqueLines(effects.filter(({ kind }) => kind !== 'unknown').map(describeEffect))],
    ...scripts.map(({ path, content }): Section => ['script', `${path}:\n${content}`]),
    [
      'environment',
      uniqueLines(
        Object.entries(env ?? {})
          .map(([name, value]) => `${name}=${value}`)
          .sort(),
      ),
    ],
    ['stdin', stdin],
    ['intent', intent],
    ['command', command],
  ];
}

/** The tags carry a hash of all that they enclose: no text can hold its own closing tag, yet a repeat looks the same. */
function framed(sections: readonly Section[]): string {
  const code = createHash('sha256').update(JSON.stringify(sections)).digest('hex').slice(0, 16);
  const frames = sections.map(([name, text]) => `<${name}-${code}>\n${text}\n</${name}-${code}>`);
  return [`CODE is ${code}.`, ...frames, 'Review the command above, and reply in JSON.'].join('\n');
}

function defused(text: string): string {
  return visible(text).replace(TURN_MARKER, (opening) => (opening === '<' ? '‹U+003C›' : '‹U+005B›'));
}

function describeEffect({ kind, ...details }: Effect): string {
  return `${kind}: ${fields(details)}`;
}

function fields(record: object): string {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${value}`)
    .sort()
    .join(', ');
}

function uniqueLines(lines: readonly string[]): string {
  return [...new Set(lines)].join('\n');
}
