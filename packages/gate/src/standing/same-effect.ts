import type { Effect, EffectOf } from '@shellgate/protocol';
import { overlap } from './overlap.ts';

/** Whether `effect` does all or part of what was refused, or more. Doubt counts as yes: it only costs a refusal. */
export function repeats(refused: Effect, effect: Effect): boolean {
  if (refused.on !== effect.on) return false;
  switch (refused.kind) {
    case 'read':
      return effect.kind === 'read' && shows(effect, refused) && overlap(refused, effect);
    case 'write':
      return (effect.kind === 'write' || effect.kind === 'delete') && overlap(refused, effect);
    case 'delete':
      // Refusing to delete a folder does not forbid editing in it, but emptying a file is deleting it.
      if (effect.kind === 'write') return effect.change === 'content' && !refused.recursive && overlap(refused, effect);
      return (effect.kind === 'delete' || losesFiles(effect)) && overlap(refused, wholeTreeOf(effect));
    case 'discard':
      if (effect.kind !== 'discard') return false;
      // Edits can be stashed first, and the stash dropped.
      if (effect.loses !== refused.loses && !(refused.loses === 'edits' && effect.loses === 'stash')) return false;
      return overlap(wholeTreeOf(refused), wholeTreeOf(effect));
    case 'install':
      if (effect.kind !== 'install') return false;
      if (refused.packages.length === 0) return effect.path === refused.path;
      return effect.packages.some((name) => refused.packages.map(withoutVersion).includes(withoutVersion(name)));
    case 'network':
      if (effect.kind !== 'network' || effect.host !== refused.host) return false;
      return (effect.access === refused.access || effect.access === 'send') && sameLocalPort(refused, effect);
    case 'remote':
      if (effect.kind !== 'remote' || !sameTarget(refused.target, effect.target)) return false;
      return [actionOf(refused), GOES_FURTHER[actionOf(refused)]].includes(actionOf(effect));
    case 'data':
      if (effect.kind !== 'data' || !sameTarget(refused.target, effect.target)) return false;
      return effect.action === refused.action || effect.action === 'drop';
    case 'signal':
      return effect.kind === 'signal' && effect.target === refused.target;
    case 'system':
      return effect.kind === 'system' && effect.action === refused.action && sameTarget(refused.target, effect.target);
    case 'secret':
      return effect.kind === 'secret' && effect.action === refused.action && effect.name === refused.name;
    case 'run':
      return effect.kind === 'run' && effect.name === refused.name && effect.path === refused.path;
    default:
      return false;
  }
}

type RemoteEffectAction = EffectOf<'remote'>['action'];

const GOES_FURTHER: Partial<Record<RemoteEffectAction, RemoteEffectAction>> = {
  push: 'force-push',
  'force-push': 'delete-ref',
  change: 'delete',
};

/** A push with a lease is judged more gently, but rewrites history all the same. */
function actionOf({ action, target }: EffectOf<'remote'>): RemoteEffectAction {
  return target.includes('(forced') ? 'force-push' : action;
}

/** Searching a tree is not another way to read one file in it, unless it aims at secrets. */
function shows(effect: EffectOf<'read'>, refused: EffectOf<'read'>): boolean {
  if (effect.access === 'metadata' || effect.access === 'use') return effect.access === refused.access;
  return !effect.recursive || effect.secret !== undefined || effect.path === refused.path;
}

function losesFiles(effect: Effect): effect is EffectOf<'discard'> {
  return effect.kind === 'discard' && (effect.loses === 'untracked' || effect.loses === 'edits');
}

/** Git discards in or below a path. */
function wholeTreeOf<Change extends EffectOf<'delete' | 'discard'>>(effect: Change): Change {
  return effect.kind === 'discard' ? { ...effect, recursive: true } : effect;
}

function withoutVersion(name: string): string {
  return name.replace(/(?<!^)[@=<>~].*/s, '').toLowerCase();
}

function sameLocalPort(a: EffectOf<'network'>, b: EffectOf<'network'>): boolean {
  return a.host !== 'loopback' || a.port === b.port;
}

/** A target that says less, as `origin` does beside `origin main`, may mean the same. */
function sameTarget(a: string, b: string): boolean {
  const [fewer = [], more = []] = [namesIn(a), namesIn(b)].sort((x, y) => x.length - y.length);
  return fewer.every((name) => more.includes(name));
}

/** Leaves out remarks, and words that stand for whichever remote or branch is current. */
function namesIn(target: string): string[] {
  const names = target.replace(/\([^()]*\)|refs\/heads\/|\bHEAD\b/g, '');
  return names.toLowerCase().split(/\s+/).filter(Boolean);
}
