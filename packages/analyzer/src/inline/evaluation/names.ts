import { type CallArguments, importedModule } from '../../claims.ts';
import { ANY } from '../../words/word.ts';
import type { InlineNode, MemberNode } from '../syntax/tree.ts';
import { listAt, rowOf } from './containers.ts';
import { entryOf } from './frame.ts';
import type { InlineRun } from './run.ts';
import { type Atom, type Closure, text, textOfAtom, textsOf, type Value } from './values.ts';

// A module is read apart from the code that imports it, so only names tell which of its functions are called.

const MOST_CALLS = 16;
const CALLED_WITHOUT_ITS_NAME = /^(__init__|constructor|exports|default)$/;

const noCalls = (): CallArguments[] => [];

export function noteName(run: InlineRun, name: string): CallArguments[] {
  return entryOf(run.namesUsed, name, noCalls);
}

export function noteCall(run: InlineRun, name: string, values: readonly Value[]): void {
  const calls = noteName(run, name);
  const firstText = (value: Value): string => textsOf(value)[0] ?? ANY;
  const given = (atom: Atom): CallArguments[number] =>
    atom.kind === 'container' && atom.shape === 'list' ? rowOf(run, [atom]).values.map(firstText) : textOfAtom(atom);
  const [first = [], ...rest] = values;
  for (const atom of first) {
    const args = [given(atom), ...rest.map(([each]) => (each ? given(each) : ANY))];
    if (calls.length < MOST_CALLS && !calls.some((known) => `${known}` === `${args}`)) calls.push(args);
  }
}

/** The arguments that the importer gives to one of this module's functions. */
export function importersCalls(run: InlineRun, closure: Closure): Value[][] {
  const place = { run, frame: closure.frame, node: closure };
  return (run.role.uses?.get(closure.name ?? '') ?? []).map((args, call) =>
    args.map((arg, at) =>
      typeof arg === 'string' ? text(arg) : listAt(place, { values: arg.map((each) => text(each)) }, `${call}.${at}`),
    ),
  );
}

export function claimImport(run: InlineRun, file: string): void {
  run.hasOwnModules = true;
  run.claim(importedModule(run.dialect.language, file, run.namesUsed));
}

export function noteMember(run: InlineRun, { object, key }: MemberNode): void {
  if (key.kind !== 'text') return;
  if (object.kind !== 'import') noteName(run, key.text);
  else if (object.module.kind === 'text') run.dialect.locateMember?.(object.module.text, key.text, run);
}

export function nameFunction(
  { target, value: written }: InlineNode & { kind: 'assign' },
  value: Value,
  run: InlineRun,
): void {
  const name = nameIn(target);
  for (const atom of value) if (atom.kind === 'closure') atom.name ??= name;
  const imported = written.kind === 'member' && written.object.kind === 'import' ? nameIn(written) : undefined;
  if (imported !== undefined && imported !== name) noteName(run, imported);
}

/** In a script, any function may be called. In a module, those that its importer names, and their own callbacks. */
export function mayBeCalled({ name, frame }: Closure, { role: { uses } }: InlineRun): boolean {
  if (!uses || frame.parent) return true;
  return name !== undefined && (uses.has(name) || CALLED_WITHOUT_ITS_NAME.test(name));
}

export function nameIn(node: InlineNode): string | undefined {
  if (node.kind === 'member') return node.key.kind === 'text' ? node.key.text : undefined;
  return node.kind === 'name' ? node.name : undefined;
}
