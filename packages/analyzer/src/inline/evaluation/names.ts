import type { MemberNode, Node } from '../syntax/tree.ts';
import type { Run } from './run.ts';
import type { Closure, Value } from './values.ts';

// A module is read apart from the code that imports it, so only names tell which of its functions are called.

const CALLED_WITHOUT_ITS_NAME = /^(__init__|constructor|exports|default)$/;

export function noteMember(run: Run, { object, key }: MemberNode): void {
  if (key.kind !== 'text') return;
  if (object.kind !== 'import') run.namesUsed.add(key.text);
  else if (object.module.kind === 'text') run.dialect.locateMember?.(object.module.text, key.text, run);
}

export function nameFunction({ target, value: written }: Node & { kind: 'assign' }, value: Value, run: Run): void {
  const name = nameIn(target);
  for (const atom of value) if (atom.kind === 'closure') atom.name ??= name;
  const imported = written.kind === 'member' && written.object.kind === 'import' ? nameIn(written) : undefined;
  if (imported !== undefined && imported !== name) run.namesUsed.add(imported);
}

/** In a script, any function may be called. In a module, those that its importer names, and their own callbacks. */
export function mayBeCalled({ name, frame }: Closure, { role: { uses } }: Run): boolean {
  if (!uses || frame.parent) return true;
  return name !== undefined && (uses.has(name) || CALLED_WITHOUT_ITS_NAME.test(name));
}

export function nameIn(node: Node): string | undefined {
  if (node.kind === 'member') return node.key.kind === 'text' ? node.key.text : undefined;
  return node.kind === 'name' ? node.name : undefined;
}
