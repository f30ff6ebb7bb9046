import { matchesName, normalize, type Part } from '@shellgate/analyzer';
import type { Effect, EffectOf, Rule } from '@shellgate/protocol';

/** Such a word may turn out to be anything, whatever it starts with. */
const UNRESOLVED = /[$`…]/;
const SERVICE_VERB = /^(start|stop|restart|reload|enable|disable)$/;

/** An allow rule's `argument` lifts a finding only if it names all that the finding acts on. */
export function coversTargets({ argument, subcommand = [] }: Rule, effect: Effect | undefined, part: Part): boolean {
  if (!argument || !effect) return true;
  const isNamed = (word: string): boolean =>
    !UNRESOLVED.test(word) && argument.some((pattern) => matchesName(pattern, word));
  // A rule that names only options is about the way in which a program is called, whatever it is called on.
  if (argument.every((pattern) => pattern.startsWith('-'))) return true;
  const named = part.args.filter(isNamed);
  const verbs = subcommand.flatMap((words) => words.split(/\s+/));
  const operands = (part.operands ?? []).filter((word) => !verbs.includes(word) && !SERVICE_VERB.test(word));
  // A rule that names one operand must name them all. One that names none matched a subcommand or an option's value.
  const coversOperands = operands.every(isNamed) || !operands.some(isNamed);
  switch (effect.kind) {
    case 'install':
      return effect.packages.length > 0 ? effect.packages.every(isNamed) : coversOperands;
    case 'read':
    case 'write':
    case 'delete':
    case 'run':
      return named.some((word) => leadsTo(word, effect.path));
    case 'network':
      return effect.host === '*' || effect.host === 'loopback'
        ? coversOperands
        : named.some((word) => word.toLowerCase().includes(effect.host.toLowerCase())) && coversOperands;
    case 'remote':
      return part.program === 'git' ? refsOf(effect).every(isNamed) : coversOperands;
    default:
      return coversOperands;
  }
}

function leadsTo(word: string, path: string): boolean {
  const spelt = normalize(word.replace(/^~(?=\/)/, ''));
  return !word.split('/').includes('..') && (path === spelt || path.endsWith(`/${spelt.replace(/^\.?\//, '')}`));
}

/** The branch or tag that a push changes, as typed and where git's settings send it; empty where that is not known. */
function refsOf({ target, destination }: EffectOf<'remote'>): string[] {
  const words = target.replace(/ ?\(forced[^()]*\)$/, '').split(' ');
  const typed = words.length > 1 ? (words.at(-1) ?? '').replace(/^refs\/heads\//, '') : '';
  return destination?.kind === 'branch' ? [typed, destination.name ?? ''] : [typed];
}
