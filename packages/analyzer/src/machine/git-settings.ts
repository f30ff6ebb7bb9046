import { type Claims, secret } from '../claims.ts';
import { gitPointerTarget } from '../paths/git-pointer.ts';
import { join, normalize, parentOf } from '../paths/path.ts';
import { hasMarker } from '../words/word.ts';
import { secretAt } from './find-secrets.ts';
import type { CallSite } from './trace.ts';

/** Git prints from the repository's settings, which shows a secret where Facts find one in them. */
export function gitSettingsClaims(callSite: CallSite): Claims {
  if (callSite.on !== undefined || hasMarker(callSite.cwd)) return undefined;
  return settingsFiles(callSite).map((file) => secretAt(file, callSite) && secret('show', file));
}

function settingsFiles({ cwd, trace: { facts } }: CallSite): string[] {
  for (let folder = cwd; folder !== parentOf(folder); folder = parentOf(folder)) {
    const marker = join(folder, '.git');
    if (facts.typeOf(join(marker, 'config')) === 'file') return [join(marker, 'config')];
    // A submodule or a linked work tree has a file that says where its repository is.
    const linked = gitPointerTarget(facts.readText(marker) ?? '');
    if (linked === undefined) continue;
    const own = normalize(/^([a-z]:)?\//i.test(linked) ? linked : join(folder, linked));
    return [join(own.replace(/\/worktrees\/[^/]+$/, ''), 'config'), join(own, 'config.worktree')];
  }
  return [];
}
