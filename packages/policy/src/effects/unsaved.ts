import { overlaps, relativeTo } from '@shellgate/analyzer';
import type { Effect } from '@shellgate/protocol';
import { type Judgement, named, type PolicyContext } from './policy-context.ts';

/** `unsaved` has the files that the command names and that its checkpoint could not keep. */
export function judgeUnsaved(unsaved: readonly string[], policyContext: PolicyContext): Judgement {
  const [first = ''] = unsaved;
  const more = unsaved.length > 1 ? ` and ${unsaved.length - 1} more` : '';
  const untracked = unsaved.map((path) =>
    relativeTo(path, policyContext.context.workspace ?? policyContext.context.cwd),
  );
  return {
    code: 'undo.unsaved',
    what: `would change ${named(first, policyContext)}${more}, which undo could not bring back: too large to save, or unreadable`,
    loss: { modified: [], untracked },
  };
}

/** The effect to blame: one that changes the first of the files, or else one that opens it. */
export function effectNaming(unsaved: readonly string[], effects: readonly Effect[]): Effect | undefined {
  const names = (effect: Effect) => 'path' in effect && unsaved.slice(0, 1).some((file) => overlaps(effect.path, file));
  const changes = effects.filter(
    (effect) => effect.kind === 'delete' || (effect.kind === 'write' && effect.change === 'content'),
  );
  return changes.find(names) ?? effects.findLast(names) ?? effects[0];
}
