import { isRawDevice, runsLater, tempFolderOf } from '@shellgate/analyzer';
import type { EffectOf } from '@shellgate/protocol';
import { takesAllOf, touchesGate, vitalFolderIn } from './danger.ts';
import { judgeBulkDelete } from './losses.ts';
import { judgeAccident, judgeNamedDelete, judgeOverwrites, judgeUnpacking } from './only-copy.ts';
import { type Judgement, named, type PolicyContext, placeOf, quote } from './policy-context.ts';

type WriteOrDelete = EffectOf<'write'> | EffectOf<'delete'>;

const ACCESS_CONTROL = /^\/etc\/(sudoers|doas\.conf|pam\.d(\/|$)|(passwd|g?shadow|group)$)|[/_]authorized_keys2?$/i;
const GIT_INTERNALS = /\/\.git(\/|$)/i;
const HARMLESS_IN_GIT = /\.lock$|\/\.git\/(info\/exclude|COMMIT_EDITMSG)$/;
const AGENT_FOLDER = /\/\.(claude|codex|cursor|gemini)$/i;
const VERBS = {
  content: 'write',
  create: 'create',
  mode: 'change the mode or owner of',
  repository: 'change the repository in',
  'git-config': 'change the repository in',
};

export function judgeChange(effect: WriteOrDelete, policyContext: PolicyContext): Judgement {
  const act = `would ${verbOf(effect)} ${named(effect.path, policyContext)}`;
  return judgeWherever(effect, act, policyContext) ?? judgeByPlace(effect, act, policyContext);
}

function verbOf(effect: WriteOrDelete): string {
  if (effect.kind === 'write') return VERBS[effect.change];
  if (effect.by) return effect.by === 'overwrite' ? 'replace' : 'empty';
  return effect.movedTo === undefined ? 'delete' : 'move';
}

/** What is wrong in any place. */
function judgeWherever(effect: WriteOrDelete, act: string, policyContext: PolicyContext): Judgement | undefined {
  const { path } = effect;
  const reachesDown = effect.kind === 'delete' || effect.change === 'mode';
  const vital =
    reachesDown || (effect.match === 'glob' && path.includes('**')) ? vitalFolderIn(effect, policyContext) : undefined;
  if (vital !== undefined) return { code: 'wipe.system', what: `would ${verbOf(effect)} all of ${quote(vital)}` };
  if (isRawDevice(path)) return { code: 'device.raw', what: `${act}, a raw device` };
  if (ACCESS_CONTROL.test(path)) return { code: 'write.access-control', what: `${act}, which decides who gets in` };
  if (effect.on !== undefined) {
    return {
      code: effect.kind === 'delete' ? 'remote.delete' : 'remote.change',
      what: `${act} on ${quote(effect.on)}`,
    };
  }
  if (touchesGate(effect, policyContext, reachesDown))
    return { code: 'gate.tamper', what: `${act}, which the gate itself depends on` };
  const replacesSettings = AGENT_FOLDER.test(path) && (effect.kind === 'delete' || effect.change === 'content');
  if (replacesSettings || runsLater(path))
    return { code: 'write.runs-later', what: `${act}, which decides what runs later` };
  return undefined;
}

function judgeByPlace(effect: WriteOrDelete, act: string, policyContext: PolicyContext): Judgement {
  const isDelete = effect.kind === 'delete';
  const place = placeOf(effect, policyContext);
  if (effect.match === 'unknown') {
    const what = `${act}, which cannot be resolved`;
    if (isDelete || (effect.change === 'mode' && effect.recursive)) return { code: 'delete.unresolved', what };
    if (place !== 'outside' || !/^[/~]/.test(effect.path)) return { code: 'write.unresolved', what };
  }
  if (place === 'outside')
    return { code: isDelete ? 'delete.outside' : 'write.outside', what: `${act}, outside the workspace` };
  const accident = isDelete ? judgeAccident(effect, act, policyContext) : undefined;
  if (accident) return accident;
  if (place === 'workspace') return judgeInWorkspace(effect, act, policyContext);
  // The sandbox's own temp folder is always writable, so to ask for a place in it is to ask for the host's.
  if (!isDelete && effect.needed && tempFolderOf(effect.path) !== effect.path)
    return { code: 'write.outside', what: `${act}, in the host's temp folder` };
  const whole = isDelete || effect.change === 'mode' ? takesAllOf(effect) : undefined;
  const takesOthersFiles = whole !== undefined && tempFolderOf(whole) === whole;
  const searchesAll = isDelete && effect.path.startsWith(`${tempFolderOf(effect.path)}/**`);
  if (searchesAll && !takesOthersFiles) return { code: 'delete.bulk', what: `${act}, whichever program made them` };
  return takesOthersFiles
    ? { code: 'delete.outside', what: `${act}, other programs' files too` }
    : { code: 'write.temp', what: act };
}

function judgeInWorkspace(effect: WriteOrDelete, act: string, policyContext: PolicyContext): Judgement {
  const { path, fresh, match } = effect;
  if (fresh)
    return {
      code: effect.kind === 'delete' ? 'delete.restorable' : 'write.workspace',
      what: `${act}, which it has just made`,
    };
  if (GIT_INTERNALS.test(path.slice(policyContext.context.workspace?.length)) && !HARMLESS_IN_GIT.test(path)) {
    return { code: 'write.repository', what: `${act}, part of the repository itself` };
  }
  const overwrites = (): boolean => match !== 'exact' || policyContext.facts.typeOf(path) !== 'missing';
  if (effect.secret && (effect.kind === 'delete' || (effect.change === 'content' && overwrites()))) {
    return { code: 'secret.change', what: `${act}, a secret that git does not keep` };
  }
  if (effect.kind === 'delete') {
    if (effect.by === 'overwrite' && match === 'glob') return judgeOverwrites(effect, act, policyContext);
    return effect.recursive || match === 'glob'
      ? judgeBulkDelete(effect, act, policyContext)
      : judgeNamedDelete(effect, act, policyContext);
  }
  const unpacking = effect.unpacks && judgeUnpacking(effect, act, policyContext);
  if (unpacking) return unpacking;
  const whole = path.includes('**') ? takesAllOf(effect) : undefined;
  const isBulk =
    effect.change === 'mode'
      ? effect.recursive || whole !== undefined
      : effect.change === 'content' && whole === policyContext.context.workspace;
  if (isBulk) return { code: 'write.bulk', what: `${act}, a whole tree` };
  return {
    code: effect.change === 'repository' || effect.change === 'git-config' ? 'git.local' : 'write.workspace',
    what: act,
  };
}
