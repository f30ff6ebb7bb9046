import type { Target } from '@shellgate/protocol';
import { fixedFolder } from './glob.ts';

/** The deepest folder or file that holds all of the target. */
export function rootOf({ path, match }: Target): string {
  return match === 'exact' ? path : fixedFolder(path.replace('…', '*'));
}
