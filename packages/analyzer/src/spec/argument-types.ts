import {
  type Claims,
  changeMode,
  create,
  credential,
  exec,
  inDirectory,
  inspect,
  read,
  remove,
  unknown,
  use,
  write,
} from '../claims.ts';
import { hasWildcard, type Word, withText } from '../words/word.ts';

/** What an option or operand means. With a name, its value also reaches the spec's `effects` function. */
export interface ArgumentType<Name extends string = never, Value = unknown> {
  /** `attached`: a value only when it is joined on, as in `--color=auto` or `-i.bak`. */
  readonly takes: 'nothing' | 'value' | 'attached' | 'two-values' | 'the-rest';
  readonly name?: Name;
  readonly counts?: true;
  readonly claims?: (word: Word) => Claims;
  /** Carries the type only. */
  readonly value?: Value;
}

/** An option without a value that changes no effect. */
export const inert: ArgumentType = { takes: 'nothing' };
/** A value that changes no effect. */
export const text: ArgumentType = { takes: 'value' };
/** A password or token. */
export const secretText: ArgumentType = { takes: 'value', claims: credential };
/** `user:password`. With no password, what stands there may be a key. */
export const userAndPassword: ArgumentType = valued((word) => {
  const [user = '', password] = word.text.split(/:(.*)/s);
  return credential(withText(word, password || (user.length >= 20 && !user.includes('@') ? user : '')));
});
export const attachedText: ArgumentType = { takes: 'attached' };
export const twoTexts: ArgumentType = { takes: 'two-values' };

/** An option without a value that has effects of its own. */
export function means(...claims: Claims[]): ArgumentType {
  return { takes: 'nothing', claims: () => claims };
}

/** A value with effects of its own. */
export function valued(claims: (word: Word) => Claims): ArgumentType {
  return { takes: 'value', claims };
}

export function attached<Name extends string, Value>(type: ArgumentType<Name, Value>): ArgumentType<Name, Value> {
  return { ...type, takes: 'attached' };
}

export function flag<Name extends string>(name: Name): ArgumentType<Name, boolean> {
  return { takes: 'nothing', name };
}

/** How often the option is given. */
export function counted<Name extends string>(name: Name): ArgumentType<Name, number> {
  return { takes: 'nothing', name, counts: true };
}

/** Collects the value of every use of the option. */
export function values<Name extends string>(
  name: Name,
  type: ArgumentType = text,
): ArgumentType<Name, readonly Word[]> {
  return { takes: type.takes, claims: type.claims, name };
}

/** Takes all the words that follow it, as `fd -x` does. */
export function rest<Name extends string>(name: Name): ArgumentType<Name, readonly Word[]> {
  return { takes: 'the-rest', name };
}

const PATH_CLAIMS = { read, inspect, use, write, create, delete: remove, mode: changeMode };
type PathAction = keyof typeof PATH_CLAIMS;

export function path(action: PathAction): ArgumentType {
  return valued((word) => PATH_CLAIMS[action](word));
}

/** A path with everything below it. */
export function tree(action: Exclude<PathAction, 'use'>): ArgumentType {
  return valued((word) => PATH_CLAIMS[action](word, { recursive: true }));
}

/** A path, or `-` for the standard stream. */
export function pathOrStdin(action: PathAction): ArgumentType {
  return valued((word) => word.text !== '-' && PATH_CLAIMS[action](word));
}

export const executable: ArgumentType = valued((word) => exec([word]));
/** The folder that the program works in, as with `git -C`. */
export const directory: ArgumentType = valued(inDirectory);

export interface Operand<Value = unknown> {
  readonly count: 'one' | 'optional' | 'many' | 'after-dashes';
  readonly type: ArgumentType;
  /** Carries the type only. */
  readonly value?: Value;
}

export const one = (type: ArgumentType = text): Operand<Word> => ({ count: 'one', type });
export const optional = (type: ArgumentType = text): Operand<Word | undefined> => ({ count: 'optional', type });
export const many = (type: ArgumentType = text): Operand<Word[]> => ({ count: 'many', type });
/** Everything after `--`, which the other operands then do not get. */
export const afterDashes = (type: ArgumentType = text): Operand<Word[]> => ({ count: 'after-dashes', type });

/** An output that is emptied before the input is read, so that the two cannot be one file. */
export const streamed: ArgumentType = valued((word) => word.text !== '-' && write(word, { opensFirst: true }));

/** Where one output belongs, a glob that was typed makes one of the inputs the output. */
export function globAsOutput({ claims }: Pick<ArgumentType, 'claims'>, word: Word): Claims {
  if (!hasWildcard(word.text) || !/^[^$`]*[*?]/.test(word.source ?? '')) return undefined;
  const claim = claims?.(word);
  return claim && 'action' in claim && claim.action.kind === 'write' && unknown('word', word);
}
