import type { Effect } from '@shellgate/protocol';
import { type Claims, changeRemote, unknown } from '../claims.ts';
import type { Program } from '../spec/spec.ts';
import { destroys, remoteActionIn, wordsIn } from '../words/verbs.ts';
import { joined, type Word } from '../words/word.ts';

const LEADING_WORDS = 3;
const OVERWRITES = /^--?(overwrite[\w-]*|in[-_]?place|clobber|remove-source[\w-]*)$/;

/** What the verbs of a call add to its effects, where part of it was not understood. */
export function verbClaims(name: string, spec: Program | undefined, args: readonly Word[], effects: Effect[]): Claims {
  const gaps = effects.filter((effect) => effect.kind === 'unknown');
  if (gaps.length === 0) return undefined;
  const operands = args.filter(({ text }) => !text.startsWith('-'));
  if (spec?.managesService) {
    const action = !effects.some(({ kind }) => kind === 'remote') && remoteActionIn(args);
    return action && changeRemote(action, operands.length > 0 ? joined(operands) : name);
  }
  // An unknown command may run in the sandbox unasked, but not one that says it destroys: nobody would notice the loss.
  if (!gaps.some(({ what }) => what === 'program' || what === 'subcommand')) return undefined;
  const named = [name, ...operands.slice(0, LEADING_WORDS).map(({ text }) => text)];
  const verb =
    args.find(({ text }) => OVERWRITES.test(text)) ??
    [...named, ...args.flatMap(({ text }) => /^--[a-z-]+$/.exec(text) ?? [])].find(
      (text) => /^[\w:-]+$/.test(text) && wordsIn(text).some(destroys),
    );
  return verb !== undefined && unknown('operand', verb);
}
