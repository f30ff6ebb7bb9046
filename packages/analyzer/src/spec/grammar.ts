import type { ArgumentType, Operand } from './argument-types.ts';
import type { OptionSyntax, Options, Spec } from './spec.ts';

/** A spec's tables, with what it inherits. */
export interface Grammar {
  readonly spec: Spec;
  readonly syntax: OptionSyntax;
  readonly options: ReadonlyMap<string, ArgumentType<string>>;
  /** Options declared with a final `*`, without it and longest first. */
  readonly prefixes: readonly string[];
  /** What `effects` is given for whatever was left out. */
  readonly defaults: Readonly<Record<string, unknown>>;
  readonly operands: readonly (Operand & { readonly name: string })[];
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

function build(spec: Spec, inheritedSyntax: OptionSyntax, inherited: readonly Options[]): Grammar {
  const syntax = spec.syntax ?? inheritedSyntax;
  const shared = spec.sharedOptions ? [...inherited, spec.sharedOptions] : inherited;
  const tables = [...shared, spec.options ?? {}];
  const options = bySpelling(tables);
  const built = new Map<string, Grammar>();
  let children: Map<string, Spec> | undefined;
  return {
    spec,
    syntax,
    options,
    prefixes: [...options.keys()]
      .filter((spelling) => spelling.endsWith('*'))
      .map((spelling) => spelling.slice(0, -1))
      .sort((a, b) => b.length - a.length),
    defaults: defaultsOf(tables, spec),
    operands: Object.entries(spec.operands ?? {}).map(([name, { count, type }]) => ({ name, count, type })),
    subcommand(name) {
      if (!spec.subcommands || built.has(name)) return built.get(name);
      children ??= bySpelling([spec.subcommands]);
      const child = children.get(name);
      if (child) built.set(name, build(child, syntax, shared));
      return built.get(name);
    },
  };
}

function defaultsOf(tables: readonly Options[], { operands }: Spec): Grammar['defaults'] {
  const defaults: Record<string, unknown> = {};
  for (const { name, takes, counts } of tables.flatMap(Object.values))
    if (name !== undefined) defaults[name] ??= counts ? 0 : takes === 'nothing' ? false : [];
  for (const name in operands) defaults[name] = undefined;
  return defaults;
}

function bySpelling<Value>(tables: readonly Readonly<Record<string, Value>>[]): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const table of tables) {
    for (const key in table) key.match(/\S+/g)?.forEach((spelling) => void values.set(spelling, table[key] as Value));
  }
  return values;
}
