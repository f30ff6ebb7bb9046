import type { Context, PackName } from '@shellgate/protocol';
import type { Claims, Language } from '../claims.ts';
import type { Stream } from '../words/stream.ts';
import type { Word, WordLike } from '../words/word.ts';
import type { ArgumentType, Operand } from './argument-types.ts';

/** Keys list an option's spellings. `-NUM` stands for `-20` and the like, and a final `*` for any joined-on text. */
export type Options = Readonly<Record<string, ArgumentType<string>>>;
export type Operands = Readonly<Record<string, Operand>>;

/**
 * - `gnu`: bundles, `--name=value`, `--`, and options after operands.
 * - `posix`: the same, but the first operand ends the options, as in wrappers and interpreters.
 * - `words`: no bundles, and `-name` is the same as `--name`, as in Go and Java.
 * - `no-options`: every word is an operand.
 */
export type OptionSyntax = 'gnu' | 'posix' | 'words' | 'no-options';

/** What a spec may know of the call, beyond its arguments. */
export interface Call {
  readonly program: string;
  /** With its subcommand, such as `git push`. */
  readonly name: string;
  readonly context: Context;
  /** Of the code that makes the call. */
  readonly language: Language;
  readonly cwd: string;
  readonly stdin: Stream;
  /** An environment variable. */
  variable(name: string): Word;
  /** The absolute path, with links followed. */
  locate(path: WordLike): string;
  typeOf(path: WordLike): 'file' | 'directory' | 'missing' | undefined;
  /** The files that are known to match a pattern now. */
  matches(pattern: string): string[];
  /** The file's content as a stream, without reading it. */
  contentOf(path: WordLike): Stream;
  /** The text of a file that decides what runs. It is shown to the model and the approver. */
  readText(path: WordLike): string | undefined;
}

type Arguments<O extends Options, P extends Operands> = {
  readonly [Key in keyof O as NonNullable<O[Key]['name']>]: NonNullable<O[Key]['value']>;
} & { readonly [Key in keyof P]: P[Key] extends Operand<infer Value> ? Value : never };

/** Options that a shared function takes from its caller: those without a name, and the `Mark`s that it looks at. */
export type MarkedOptions<Mark extends ArgumentType<string>> = Readonly<Record<string, ArgumentType | Mark>>;

type Marks<Mark extends ArgumentType<string>> = {
  readonly [Each in Mark as NonNullable<Each['name']>]?: NonNullable<Each['value']>;
};

interface SpecDefinition<O extends Options, P extends Operands, More = unknown> {
  /** By default the parent's, or `gnu`. */
  readonly syntax?: OptionSyntax;
  readonly options?: O;
  /** Options that also hold in every subcommand. A subcommand that wants a named one's value declares it too. */
  readonly sharedOptions?: Options;
  /** No option of this program can do harm, declared or not, so a word that might turn out to be one may pass. */
  readonly harmlessOptions?: boolean;
  readonly operands?: P;
  /** Keys list a subcommand's spellings. Any other first operand goes to `operands`, or is unknown. */
  readonly subcommands?: Readonly<Record<string, Spec>>;
  readonly effects?: (args: Arguments<O, P> & More, call: Call) => Claims;
  /** A program's claims before it reads its arguments, so also with `--version`. Left out beside other unseen code. */
  readonly startup?: (call: Call) => Claims;
  /** The program is a client of a service, where a verb that was not understood counts as doing what it says. */
  readonly managesService?: boolean;
  /** Whole command lines, each with the effects that it comes to. A test runs them all. */
  readonly examples?: Readonly<Record<string, Claims>>;
}

/** A finished spec. Only the functions below know the types of its arguments, so `effects` is written through them. */
export interface Spec extends Omit<SpecDefinition<Options, Operands>, 'effects'> {
  readonly effects?: (args: Readonly<Record<string, unknown>>, call: Call) => Claims;
}

export interface Program extends Spec {
  /** The environment variables that are understood, listed like options. Any other one may make it run unseen code. */
  readonly variables?: Readonly<Record<string, ArgumentType>>;
  /** A final `*` stands for any ending, as in `mkfs.*`. */
  readonly names: readonly string[];
  /** Projects keep their own copy, as with `./gradlew`, and this spec describes that too. */
  readonly keptInProjects?: boolean;
  /** The spec counts only where the policy switches this pack on. */
  readonly pack?: PackName;
}

type Nothing = Record<never, never>;

/** A spec lists what is understood. Everything else comes out unknown, so a short spec is never a wrong allow. */
export function program<O extends Options = Nothing, P extends Operands = Nothing>(
  names: string,
  definition: SpecDefinition<O, P> & Pick<Program, 'keptInProjects' | 'pack' | 'variables'>,
): Program;
/** From a spec that a shared function has made. */
export function program(names: string, spec: Omit<Program, 'names'>): Program;
export function program(names: string, definition: object): Program {
  return { names: names.split(/\s+/), ...definition };
}

export function subcommand<O extends Options = Nothing, P extends Operands = Nothing>(
  definition: SpecDefinition<O, P>,
): Spec {
  return definition as Spec;
}

/** A spec with its caller's options, whose marks reach `effects` where the caller used them. Its own options win. */
export function withOptions<
  Mark extends ArgumentType<string>,
  O extends Options = Nothing,
  P extends Operands = Nothing,
>(given: MarkedOptions<Mark>, definition: SpecDefinition<O, P, Marks<Mark>>): Spec {
  return { ...definition, options: { ...given, ...definition.options } } as Spec;
}

/** Every spec that these modules export, so that adding one needs no second edit. */
export function programsIn(...modules: readonly object[]): Program[] {
  return modules.flatMap((module) => Object.values(module).filter((value) => Array.isArray(value?.names)));
}
