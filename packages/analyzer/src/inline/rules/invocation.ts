import type { Claims } from '../../claims.ts';
import type { Word } from '../../words/word.ts';
import { load, type ValueList } from '../evaluation/containers.ts';
import type { CodeLocation, InlineRun } from '../evaluation/run.ts';
import { type Atom, containersIn, DATA, textsOf, unionOf, type Value } from '../evaluation/values.ts';

export interface InvocationArguments extends ValueList {
  readonly named?: ReadonlyMap<string, Value>;
  /** What may be given under any other name. */
  readonly moreNamed?: Value;
}

/** One call, as a rule sees it. */
export class Invocation {
  readonly run: InlineRun;
  /** A method's object, or a handle's path. */
  readonly subject: Value;

  constructor(
    readonly place: CodeLocation,
    readonly name: string,
    readonly args: InvocationArguments,
    subject?: Atom,
  ) {
    this.run = place.run;
    this.subject = subject ? [subject] : DATA;
  }

  /** The argument at this position, or under one of these names. */
  argument(position: number, names = ''): Value | undefined {
    return this.args.values[position] ?? this.keyword(names) ?? this.args.more;
  }

  /** A keyword argument, or a field of an object among the arguments. */
  option(names: string): Value | undefined {
    if (!this.run.dialect.entriesAreMembers) return this.keyword(names);
    const objects = containersIn(this.args.values.flat()).filter(({ shape }) => shape === 'object');
    const found = objects.flatMap((object) => names.split(' ').flatMap((name) => load(this.run, object, name)));
    return found.length > 0 ? unionOf([found]) : undefined;
  }

  /** Whether the option may be set to something true. */
  isSet(names: string): boolean {
    return (
      this.option(names)?.some((atom) => atom.kind !== 'plain' || !/^(0|[Ff]alse|None|null)$/.test(atom.text)) ?? false
    );
  }

  /** Claims something of each text that the value may be. */
  claimEach(value: Value | undefined, claims: (word: Word) => Claims): undefined {
    const texts = textsOf(value);
    this.run.spend(texts.length);
    this.run.claim(texts.map((text) => claims(this.run.word(text))));
  }

  private keyword(names: string): Value | undefined {
    const { named, moreNamed } = this.args;
    if (names === '' || !named) return names === '' ? undefined : moreNamed;
    return named.get(names.split(' ').find((name) => named.has(name)) ?? '') ?? moreNamed;
  }
}
