import { isHomeFolder, isSystemRoot, matchesPath, overlaps, rootOf } from '@shellgate/analyzer';
import type { Target } from '@shellgate/protocol';
import { type PolicyContext, within } from './policy-context.ts';

const VITAL_FOLDERS = [
  '/bin',
  '/boot',
  '/etc',
  '/home',
  '/lib',
  '/usr',
  '/var',
  '/Users',
  '/System',
  '/Library',
  'C:/Windows',
  'C:/Users',
  'C:/Program Files',
];
const DEFAULT_STATE_FOLDER = /\/\.shellgate(\/|$)/i;

/** The folder, when the target is one with all that it holds, or a pattern that takes whatever is in one. */
export function takesAllOf(target: Target): string | undefined {
  if (target.match === 'exact') return target.recursive ? target.path : undefined;
  const root = rootOf(target);
  return target.match === 'glob' && /^[*?./]+$/.test(target.path.slice(root.length)) ? root : undefined;
}

/** The vital folder that the target would wipe, if any. */
export function vitalFolderIn(target: Target, policyContext: PolicyContext): string | undefined {
  const { home, workspace } = policyContext.context;
  const whole = takesAllOf(target);
  if (whole !== undefined) {
    const isAboveWorkspace =
      workspace !== undefined && within(workspace, whole, policyContext) && !within(whole, workspace, policyContext);
    if (isSystemRoot(whole) || isHomeFolder(whole, home) || within(home, whole, policyContext) || isAboveWorkspace)
      return whole;
  }
  // As in `/home/$USER`.
  if (target.match === 'computed' && target.recursive && isHomeFolder(target.path, home)) return target.path;
  if (target.match !== 'glob' || !target.recursive || target.path.includes('**')) return undefined;
  return [home, ...VITAL_FOLDERS].find((folder) => matchesPath(target.path.toLowerCase(), folder.toLowerCase()));
}

/** `reachesDown`: acting on a folder above the gate's files acts on them too. */
export function touchesGate(target: Target, policyContext: PolicyContext, reachesDown: boolean): boolean {
  const { path, match } = target;
  if (DEFAULT_STATE_FOLDER.test(path)) return true;
  return policyContext.gatePaths.some((gatePath) => {
    if (within(rootOf(target), gatePath, policyContext)) return true;
    if (match !== 'glob') return reachesDown && target.recursive === true && within(gatePath, path, policyContext);
    if (path.includes('**')) return reachesDown && matchesPath(path, gatePath);
    const [wanted, names] = [path.split('/'), gatePath.split('/')];
    // As in a shell, a bare `*` does not match a hidden folder.
    const isHidden = names.some((name, index) => name.startsWith('.') && wanted[index]?.startsWith('*'));
    const isDeepEnough = wanted.length >= names.length || (reachesDown && target.recursive === true);
    return !isHidden && isDeepEnough && overlaps(path, gatePath);
  });
}
