import type { Effect, Script } from '@shellgate/protocol';
import { type Redactor, visible } from '@shellgate/text';
import type { ModelInput } from '../port.ts';
import { INSTRUCTIONS, PROFILE_MEANINGS } from './instructions.ts';

export interface Prompt {
  /** Fixed for a policy. */
  readonly system: string;
  readonly user: string;
}

const FRAMES = [
  'context',
  'findings',
  'effects',
  'script',
  'manifest',
  'environment',
  'stdin',
  'intent',
  'command',
] as const;
const CODE_FRAMES = new Set(['script', 'environment', 'stdin', 'command']);
type Section = readonly [frame: (typeof FRAMES)[number], text: string | undefined];

// The first character of a frame's tag, or of what a local server reads as the end of a chat turn.
const FRAME = `(?:${FRAMES.join('|')})`;
const MARKUP_OPENING = new RegExp(
  [
    String.raw`<(?=\s*/\s*${FRAME}\b|\s*${FRAME}\s*>)`,
    String.raw`<(?=[|｜][^\s<>]{1,40}[|｜]>|/?s>|(?:start|end)_of_turn>)`,
    String.raw`\[(?=/?(?:INST|SYSTEM_PROMPT)\])`,
  ].join('|'),
  'gi',
);

export function buildPrompt(subject: ModelInput, redactor: Redactor): Prompt {
  const { profile, guidance } = subject;
  const system = [
    INSTRUCTIONS,
    `Profile: ${profile}. ${PROFILE_MEANINGS[profile]}`,
    ...(guidance ? [`The operator's guidance:\n${redactor.redact(guidance)}`] : []),
  ];
  const env = Object.entries(subject.env ?? {}).map(([name, value]) => [name, redactor.redactVariable(name, value)]);
  const frames = sectionsOf({ ...subject, env: Object.fromEntries(env) }).flatMap(([frame, text]) =>
    text
      ? [
          `<${frame}>\n${defused(CODE_FRAMES.has(frame) ? redactor.redactCode(text) : redactor.redact(text))}\n</${frame}>`,
        ]
      : [],
  );
  return { system: system.join('\n\n'), user: [...frames, 'Review the command above, and reply in JSON.'].join('\n') };
}

/** Everything that the model is told about one command. */
export function sectionsOf({
  context,
  findings,
  effects,
  scripts,
  env,
  stdin,
  intent,
  command,
}: ModelInput): Section[] {
  return [
    ['context', fields(context)],
    ['findings', uniqueLines(findings.map(({ outcome, reason }) => `${outcome}: ${reason}`))],
    ['effects', uniqueLines(effects.filter(({ kind }) => kind !== 'unknown').map(describeEffect))],
    ...scripts.map(describeFile),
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

const SHOWN = { whole: 'not committed', 'added-lines': 'lines added since the last commit', nothing: 'nothing added' };

function describeFile({ path, content, manifest }: Script): Section {
  if (!manifest) return ['script', `${path}:\n${content}`];
  return ['manifest', `${path} (${SHOWN[manifest.shown]}; version ${manifest.sha256.slice(0, 24)}):\n${content}`];
}

/** Untrusted text, spelled so that it can neither hide anything nor close its frame. */
function defused(text: string): string {
  return visible(text).replace(MARKUP_OPENING, (opening) => (opening === '<' ? '‹U+003C›' : '‹U+005B›'));
}

function describeEffect({ kind, ...details }: Effect): string {
  return `${kind}: ${fields(details)}`;
}

function fields(record: object): string {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) => `${name} ${typeof value === 'object' && !Array.isArray(value) ? `(${fields(value)})` : value}`,
    )
    .sort()
    .join(', ');
}

function uniqueLines(lines: readonly string[]): string {
  return [...new Set(lines)].join('\n');
}
