import { ANY, type Call, type Claims, code, skim } from '../../../spec/index.ts';
import { escaped, MakeExpansion } from './make-expansion.ts';

// Enough of a makefile to see what its recipes do. It stays the project's unseen code.

interface MakeRule {
  readonly needs: string;
  readonly recipe: string[];
}

/** A rule as it is written, before its targets are expanded. */
type WrittenRule = MakeRule & { readonly targets: string };

type MakeCall = Pick<Call, 'readText' | 'variable'>;

const ASSIGNMENT = /^ *(?:(?:export|override) +)*([\w.-]+) *(:{0,3}|[?+!])= *(.*)$/;
const RULE = /^((?:\$\([^)]{0,200}\)|\$(?!\()|[^:#=$])+):(?!:?=):?([^;#]*)(?:;(.*))?/;
const LONGEST_LINE = 16_000;
const MOST_INCLUDES = 16;
const MOST_EVALUATED = 200;
const MOST_TARGETS = 2000;
const BUILT_IN = {
  RM: 'rm -f',
  MAKE: 'make',
  CC: 'cc',
  CXX: 'c++',
  AR: 'ar',
  AS: 'as',
  CPP: 'cc -E',
  FC: 'f77',
  LD: 'ld',
  SHELL: '/bin/sh',
  CURDIR: '$${PWD}',
  MAKEFILE_LIST: 'Makefile',
};

/** The shell commands that making `goals` may run. */
export function recipesFor(
  text: string,
  goals: readonly string[],
  given: ReadonlyMap<string, string>,
  call?: MakeCall,
): string[] {
  const makefile = new Makefile(given, call);
  makefile.read(text);
  return makefile.commandsFor(goals);
}

export function recipeClaims(recipes: readonly string[]): Claims {
  return recipes.length > 0 && skim(recipes.map((line) => code('sh', line, { projectTools: true })));
}

class Makefile {
  private readonly variables = new Map(Object.entries(BUILT_IN).map(([name, value]) => [name, [value]]));
  private readonly expansion = new MakeExpansion(this.variables);
  private readonly written: WrittenRule[] = [];
  private readonly included = new Set<string>();
  /** How many conditionals are open. Which branch is taken is not worked out. */
  private conditions = 0;
  private evaluated = 0;
  private hasOneShell = false;

  constructor(
    private readonly given: ReadonlyMap<string, string>,
    private readonly call?: MakeCall,
  ) {
    for (const [name, value] of given) this.variables.set(name, [value]);
  }

  read(text: string): void {
    const lines = text
      .trimStart()
      .replace(/\\\r?\n/g, ' ')
      .split(/\r?\n/);
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index] ?? '';
      const defined = /^define +([\w.-]+)/.exec(line)?.[1];
      if (defined !== undefined) {
        const start = index + 1;
        while (index < lines.length && lines[index]?.trim() !== 'endef') index++;
        this.assign(defined, '', lines.slice(start, index).join('\n'));
      } else if (line.startsWith('\t') && !(this.conditions > 0 && this.written.length === 0))
        this.written.at(-1)?.recipe.push(line.length > LONGEST_LINE ? ANY : line);
      else if (line.length <= LONGEST_LINE) this.readLine(line.replace(/^\t+/, ''));
    }
  }

  commandsFor(goals: readonly string[]): string[] {
    const rules = new Map<string, MakeRule[]>();
    for (const rule of this.written) {
      for (const target of this.wordsOf(rule.targets)) if (!rules.get(target)?.push(rule)) rules.set(target, [rule]);
    }
    const patterns = [...rules.keys()].filter((target) => target.includes('%'));
    const first =
      this.variables.get('.DEFAULT_GOAL') ?? [...rules.keys()].filter((name) => !/^\.\w|%/.test(name)).slice(0, 1);
    const wanted = new Set(goals.length > 0 ? goals : first);
    const commands: string[] = [];
    for (const target of wanted) {
      if (wanted.size > MOST_TARGETS) return [...commands, ANY];
      const own = rules.get(target) ?? [];
      const pattern = own.some(({ recipe }) => recipe.length > 0)
        ? undefined
        : patterns.find((each) => stemOf(each, target) && (each !== '%' || goals.includes(target)));
      const stem = (pattern && stemOf(pattern, target)) || '';
      const applied = [...(rules.get(pattern ?? '') ?? []), ...own];
      const needs = applied.flatMap((rule) => this.wordsOf(rule.needs)).map((name) => name.replace('%', () => stem));
      for (const name of needs) if (name.length < 256) wanted.add(name);
      const local = automaticVariables(target, needs, stem);
      commands.push(
        ...applied.flatMap(({ recipe }) => this.linesOf(recipe).flatMap((line) => this.expansion.expand(line, local))),
      );
    }
    return [
      ...new Set([...this.expansion.commands, ...commands.map((line) => line.replace(/^[\s@+-]+/gm, ''))]),
    ].filter(Boolean);
  }

  /** Each line gets a shell of its own, unless the makefile says otherwise. */
  private linesOf(recipe: readonly string[]): readonly string[] {
    return this.hasOneShell ? [recipe.join('\n')] : recipe;
  }

  private readLine(line: string): void {
    const [, name, operator = '', value = ''] = ASSIGNMENT.exec(line) ?? [];
    const [, directive, rest = ''] = /^ *(ifn?eq|ifn?def|else|endif|[-s]?include)\b(?![-:])(.*)/.exec(line) ?? [];
    if (name !== undefined) this.assign(name, operator, value.replace(/(?<![\\$])#.*/, '').trim());
    else if (directive?.endsWith('include')) for (const path of this.wordsOf(rest)) this.include(path);
    else if (directive !== undefined) this.conditions += directive === 'endif' ? -1 : directive === 'else' ? 0 : 1;
    else if (/^\$\((eval|foreach|call|if|shell) /.test(line) && line.trimEnd().endsWith(')')) this.evaluate(line);
    else this.readRule(line);
  }

  /** What such a line expands to is more of the makefile. */
  private evaluate(line: string): void {
    for (const text of this.expansion.expand(line)) if (this.evaluated++ < MOST_EVALUATED) this.read(text);
  }

  private readRule(line: string): void {
    const [, targets, needs = '', inline] = RULE.exec(line) ?? [];
    const [, name, , value = ''] = ASSIGNMENT.exec(needs) ?? [];
    this.hasOneShell ||= targets?.trim() === '.ONESHELL';
    // A variable for one target may hold in any of those that it needs.
    if (name !== undefined) this.assign(name, '', value.trim(), true);
    else if (targets !== undefined) this.written.push({ targets, needs, recipe: inline === undefined ? [] : [inline] });
  }

  private assign(name: string, operator: string, value: string, mayBeSkipped = this.conditions > 0): void {
    const before = this.variables.get(name);
    if (this.given.has(name) || (operator === '?' && before)) return;
    const isFromEnvironment = operator === '?' && this.call !== undefined && !this.call.variable(name).isInherited;
    const text = operator === '!' ? `$(shell ${value})` : isFromEnvironment ? `$\${${name}}` : value;
    const now = /^[:!]/.test(operator) ? this.expansion.expand(text).map(escaped) : [text];
    // Lists only grow, so an addition that may be skipped is simply counted in.
    const values =
      operator === '+' ? (before ?? ['']).map((old) => (old.length > LONGEST_LINE ? ANY : `${old} ${value}`)) : now;
    this.variables.set(name, mayBeSkipped && operator !== '+' ? [...(before ?? []), ...values].slice(-32) : values);
  }

  private include(path: string): void {
    // A file of settings holds no rules, and may hold secrets.
    if (this.included.has(path) || this.included.size === MOST_INCLUDES || /\.env\b/.test(path)) return;
    this.included.add(path);
    this.read(this.call?.readText(path) ?? '');
  }

  private wordsOf(text: string): string[] {
    return this.expansion.expand(text).flatMap((each) => each.split(/[\s|]+/).filter(Boolean));
  }
}

function stemOf(pattern: string, target: string): string | undefined {
  const [start = '', end = ''] = pattern.split('%');
  return target.startsWith(start) && target.endsWith(end)
    ? target.slice(start.length, target.length - end.length)
    : undefined;
}

function automaticVariables(target: string, needs: readonly string[], stem: string): Map<string, string[]> {
  const all = needs.join(' ');
  const folder = /^(.*)\//.exec(target)?.[1] ?? '.';
  const values = { '@': target, '<': needs[0] ?? '', '^': all, '?': all, '+': all, '*': stem, '@D': folder };
  return new Map(Object.entries(values).map(([name, value]) => [name, [escaped(value)]]));
}
