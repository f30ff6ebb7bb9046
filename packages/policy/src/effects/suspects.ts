import type { Part } from '@shellgate/analyzer';
import { CODES } from '../codes.ts';
import type { Judgement } from './scene.ts';

/** In a project's own program, reading a key from the environment or deleting a computed path is ordinary. These are not. */
const PLAINLY_DESTRUCTIVE =
  /^(wipe|device|gate)\.|^delete\.(outside|workspace)$|^write\.(access-control|runs-later)$|^secret\.private-key$|^git\.(discard|clean|force-push)$/;

/** What is left of a judgement about a part that may never run: only what a model must not clear. */
export function ifItRuns(judgement: Judgement, { skimmed }: Part): Judgement | undefined {
  const { code, what, loss } = judgement;
  if (skimmed) return PLAINLY_DESTRUCTIVE.test(code) ? judgement : undefined;
  if (CODES[code].outcome === 'allow' || CODES[code].outcome === 'escalate') return undefined;
  return {
    code: code === 'gate.tamper' ? code : 'concealed.wrapper',
    what: `is handed to something that may run it, and ${what}`,
    loss,
  };
}
