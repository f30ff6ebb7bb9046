import type { ArgumentType, Operand } from './argument-types.ts';
import type { Options, Spec, Syntax } from './spec.ts';

/** A spec's tables, with what it inherits. */
export interface Grammar {
  readonly spec: Spec;
  readonly syntax: Syntax;
  readonly options: ReadonlyMap<string, ArgumentType<string>>;
  /** Options declared with a final `*`, longest first. */
  readonly prefixes: readonly (readonly [prefix: string, type: ArgumentType<string>])[];
  readonly named: readonly ArgumentType<string>[];
  readonly operands: readonly (readonly [name: string, operand: Operand])[];
  subcommand(spelling: string): Grammar | undefined;
}

const grammars = new WeakMap<Spec, Grammar>();

/** Built on first use, so that loading hundreds of specs costs little. */
export function grammarOf(spec: Spec): Grammar {
  let grammar = grammars.get(spec);
  if (!grammar) {
    grammar = build(spec, 'gnu', []);
    grammars.set(spec, grammar);
  }
  return grammar;
}

function build(spec: Spec, inheritedSyntax: Syntax, inherited: readonly Options[]): Grammar {
  const syntax = spec.syntax ?? inheritedSyntax;
  const shared = spec.sharedOptions ? [...inherited, spec.sharedOptions] : inherited;
  const declared = [...shared, spec.options ?? {}].flatMap(bySpelling);
  const children = new Map(
    Object.entries(spec.subcommands ?? {}).flatMap(([key, child]) => {
      const spellings = key.trim().split(/\s+/);
      return spellings.map((spelling) => [spelling, child] as const);
    }),
  );
  const built = new Map<string, Grammar>();
  return {
    spec,
    syntax,
    options: new Map(declared),
    prefixes: declared
      .filter(([spelling]) => spelling.endsWith('*'))
      .map(([spelling, type]) => [spelling.slice(0, -1), type] as const)
      .sort(([a], [b]) => b.length - a.length),
    named: [...new Set(declared.map(([, type]) => type))].filter((type) => type.name !== undefined),
    operands: Object.entries(spec.operands ?? {}),
    subcommand(name) {
      const child = children.get(name);
      if (child && !built.has(name)) built.set(name, build(child, syntax, shared));
      return built.get(name);
    },
  };
}

function bySpelling(options: Options): (readonly [string, ArgumentType<string>])[] {
  return Object.entries(options).flatMap(([key, type]) =>
    key
      .trim()
      .split(/\s+/)
      .map((spelling) => [spelling, type] as const),
  );
}
