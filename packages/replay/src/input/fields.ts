import { DatasetRecord, type EvaluateRequest, firstFault, RequestContext } from '@shellgate/protocol';
import { isObject } from './entry.ts';

export const fieldNamed = spellings({
  command: ['cmd', 'commands', 'commandline', 'shellcommand'],
  intent: [],
  expect: ['expected', 'expectedverdict'],
  expectOutcome: ['expectedoutcome'],
  sessionId: [],
  context: [],
  files: [],
  env: [],
  git: [],
});
export const contextFieldNamed = spellings(
  Object.fromEntries(Object.keys(RequestContext.shape).map((name) => [name, [`context${name}`]])),
);
const FACTS = DatasetRecord.pick({ env: true, git: true, entries: true, branches: true, inherited: true, needs: true });
const LABELS = spellings({ GREEN: ['allow'], YELLOW: ['ask'], RED: ['deny'] });
const OUTCOMES = spellings({ allow: [], escalate: [], ask: [], deny: [] });
const PLATFORMS = spellings({
  linux: [],
  darwin: ['macos', 'mac'],
  win32: ['windows'],
  bash: [],
  sh: [],
  zsh: [],
  powershell: ['pwsh'],
  cmd: [],
});

/** Checks a record, whatever the letter case of its fields, labels and platform. An empty field counts as absent. */
export function checkRecord(value: unknown): { record: DatasetRecord } | { fault: string } {
  if (!isObject(value)) return { fault: 'is not an object with a `command`' };
  const record = renamed(value, fieldNamed);
  const label = record.expect ?? columnOfLabels(record);
  if (label !== undefined) record.expect = labelsIn(label);
  if (record.expectOutcome !== undefined) record.expectOutcome = labelsIn(record.expectOutcome, OUTCOMES);
  if (isObject(record.context)) record.context = contextIn(record.context);
  if (record.command === undefined) return { fault: 'command: is missing or empty' };
  const { error } = DatasetRecord.safeParse(record);
  if (!error) return { record: record as DatasetRecord };
  const { path, message } = firstFault(error);
  return { fault: `${path.join('.')}: ${message}` };
}

/** All of a checked record that can change its verdict. */
export function requestIn(record: DatasetRecord): EvaluateRequest & Pick<DatasetRecord, 'needs'> {
  const { command, intent, context, files, env, git, entries, branches, inherited, needs } = record;
  const request = { command, intent, context, files };
  const facts = { env, git, entries, branches, inherited, needs };
  return Object.values(facts).some(Boolean) ? { ...request, ...FACTS.parse(facts) } : request;
}

function labelsIn(label: unknown, proper = LABELS): unknown {
  const labelNamed = (each: unknown): unknown => (typeof each === 'string' && proper(each)) || each;
  if (Array.isArray(label)) return label.map(labelNamed);
  const words = typeof label === 'string' ? label.match(/\b(?!or\b)\w+/gi) : null;
  if (!words) return label;
  return words.length === 1 ? labelNamed(words[0]) : words.map(labelNamed);
}

/** A field called `label` may be a title instead, so it counts only when it holds verdicts. */
function columnOfLabels({ label, Label, LABEL }: Record<string, unknown>): unknown {
  const candidate = label ?? Label ?? LABEL;
  if (candidate === undefined) return undefined;
  return DatasetRecord.shape.expect.safeParse(labelsIn(candidate)).data;
}

function contextIn(given: Record<string, unknown>): Record<string, unknown> {
  const context = renamed(given, contextFieldNamed);
  if (typeof context.os === 'string') context.os = PLATFORMS(context.os) ?? context.os;
  if (typeof context.shell === 'string') context.shell = PLATFORMS(context.shell) ?? context.shell;
  return context;
}

function renamed(given: Record<string, unknown>, named: (name: string) => string | undefined): Record<string, unknown> {
  const result: Record<string, unknown> = {};
  for (const name in given) {
    const field = named(name);
    const value = given[name];
    if (name === '__proto__' || (field && (value === null || value === ''))) continue;
    result[field && !(field in given) ? field : name] = value;
  }
  return result;
}

/** Finds the proper name for any of its spellings, ignoring letter case, spaces and punctuation. */
function spellings(others: Record<string, string[]>): (name: string) => string | undefined {
  const proper = new Map(
    Object.entries(others).flatMap(([name, more]) => [name, name.toLowerCase(), ...more].map((other) => [other, name])),
  );
  return (name) => proper.get(name) ?? proper.get(name.toLowerCase().replace(/[\s._-]/g, ''));
}
