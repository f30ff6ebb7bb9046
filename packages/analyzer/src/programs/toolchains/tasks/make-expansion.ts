import { ANY, globText, hasMarker } from '../../../spec/index.ts';

/** Each variable's possible values, unexpanded. It has several where a conditional decides. */
export type MakeVariables = ReadonlyMap<string, readonly string[]>;

const DEEPEST = 16;
const MOST_VARIANTS = 16;
const LONGEST_RESULT = 1 << 16;
/** In characters, over a whole makefile. */
const MOST_WORK = 4_000_000;

const words = (text = ''): string[] => text.split(/\s+/).filter(Boolean);
const each = (text: string | undefined, change: (word: string) => string): string => words(text).map(change).join(' ');

function substitute(pattern: string, by: string, text: string | undefined): string {
  const [start = '', end] = pattern.trim().split('%');
  return each(text, (word) => {
    if (end === undefined) return word === start ? by.trim() : word;
    if (!word.startsWith(start) || !word.endsWith(end)) return word;
    return by.trim().replace('%', () => word.slice(start.length, word.length - end.length));
  });
}

/** A function that picks some of a list's words gives them all, which can only find more. */
const FUNCTIONS: Readonly<Record<string, (...args: string[]) => string>> = {
  wildcard: (patterns) => each(patterns, globText),
  patsubst: (pattern = '', by = '', text) => substitute(pattern, by, text),
  subst: (old = '', by = '', text = '') => (old === '' ? text : text.split(old).join(by)),
  addprefix: (prefix = '', text) => each(text, (word) => prefix + word),
  addsuffix: (suffix = '', text) => each(text, (word) => word + suffix),
  notdir: (text) => each(text, (word) => word.replace(/.*\//, '')),
  dir: (text) => each(text, (word) => /^.*\//.exec(word)?.[0] ?? './'),
  basename: (text) => each(text, (word) => word.replace(/\.[^./]*$/, '')),
  filter: (_, text = '') => text,
  'filter-out': (_, text = '') => text,
  firstword: (text) => words(text)[0] ?? '',
  lastword: (text) => words(text).at(-1) ?? '',
  sort: (text = '') => text,
  strip: (text = '') => text.trim(),
  abspath: (text = '') => text,
  realpath: (text = '') => text,
  info: () => '',
  warning: () => '',
  error: () => '',
};

/** Turns make's text into the shell's. What only make can work out becomes unknown text. */
export class MakeExpansion {
  /** The commands that `$(shell …)` runs on the way. */
  readonly commands = new Set<string>();
  private work = 0;

  constructor(private readonly variables: MakeVariables) {}

  /** Every text that it may come to. `local` holds automatic variables and a call's arguments. */
  expand(text: string, local: MakeVariables = new Map(), depth = 0): string[] {
    if (!text.includes('$')) return [text];
    this.work += 64 + text.length;
    if (depth > DEEPEST || this.work > MOST_WORK) return [ANY];
    const pieces: string[][] = [];
    for (let at = 0; at < text.length; ) {
      const end = text[at] === '$' ? referenceEnd(text, at) : nextReference(text, at);
      const piece = text.slice(at, end);
      const inner = piece.length > 2 ? piece.slice(2, -1) : piece.slice(1);
      pieces.push(piece[0] !== '$' ? [piece] : piece === '$$' ? ['$'] : this.reference(inner, local, depth + 1));
      at = end;
    }
    return variants(pieces).map((row) => {
      const length = row.reduce((sum, piece) => sum + piece.length, 0);
      this.work += length;
      return length > LONGEST_RESULT ? ANY : row.join('');
    });
  }

  private reference(inner: string, local: MakeVariables, depth: number): string[] {
    const expand = (text: string, inScope = local): string[] => this.expand(text, inScope, depth);
    const [, name, rest = ''] = /^([a-z-]+)[ \t]+(.*)$/s.exec(inner) ?? [];
    if (name === undefined) return expand(inner).flatMap((reference) => this.variable(reference, local, depth));
    if (name === 'eval') return expand(rest).map((lines) => `\n${lines}\n`);
    if (name === 'shell') return expand(rest).map((command) => this.output(command));
    const [first = '', ...others] = splitArguments(rest);
    const bound = (names: string[], values: string[]): MakeVariables =>
      new Map([...local, ...names.map((each, at) => [each, expand(values[at] ?? '').map(escaped)] as const)]);
    if (name === 'if') return [others[0] ?? '', others[1] ?? ''].flatMap((branch) => expand(branch));
    if (name === 'or') return [first, ...others].flatMap((choice) => expand(choice));
    if (name === 'call')
      return this.variable(
        first.trim(),
        bound(
          others.map((_, at) => `${at + 1}`),
          others,
        ),
        depth,
      );
    if (name === 'foreach') {
      const items = expand(others[0] ?? '').flatMap(words);
      return variants(items.map((item) => expand(others[1] ?? '', bound([first.trim()], [escaped(item)])))).map((row) =>
        row.join(' '),
      );
    }
    const apply = Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
    return apply
      ? variants([first, ...others].map((each) => expand(each))).map((args) =>
          mayGrowTooLong(args) ? ANY : apply(...args),
        )
      : [ANY];
  }

  private variable(reference: string, local: MakeVariables, depth: number): string[] {
    const [, name = reference, from, to = ''] = /^([^:]+):([^=]*)=(.*)$/s.exec(reference) ?? [];
    const known = local.get(name) ?? this.variables.get(name);
    // What the makefile does not set comes from the environment.
    const inherited = /^[A-Za-z_]\w*$/.test(name) && from === undefined ? `\${${name}}` : ANY;
    const values = known?.flatMap((value) => this.expand(value, local, depth)) ?? [inherited];
    if (from === undefined) return values;
    return values.map((value) =>
      from.includes('%') ? substitute(from, to, value) : substitute(`%${from}`, `%${to}`, value),
    );
  }

  private output(command: string): string {
    this.commands.add(command);
    const program = /^(?:which|command -v) ([\w.-]+)/.exec(command)?.[1];
    const found = /^find ([\w./-]+) (?:-type f )?-name ['"]?([\w.*-]+)['"]?(?: -type f)?$/.exec(command);
    if (found) return globText(`${found[1]}/**/${found[2]}`);
    return program ?? (hasMarker(command) ? ANY : `$(${command})`);
  }
}

/** A function may repeat one argument for each character of its last. */
function mayGrowTooLong(args: readonly string[]): boolean {
  return args.slice(0, -1).join('').length * (args.at(-1)?.length ?? 0) > MOST_WORK;
}

export function escaped(text: string): string {
  return text.replaceAll('$', '$$$$');
}

/** Each way to take one text from every piece. Past a limit, a piece is unknown text. */
function variants(pieces: readonly (readonly string[])[]): string[][] {
  let rows: string[][] = [[]];
  for (const piece of pieces) {
    const distinct = [...new Set(piece)];
    const choices = rows.length * distinct.length > MOST_VARIANTS ? [ANY] : distinct;
    if (choices.length === 1) for (const row of rows) row.push(...choices);
    else rows = rows.flatMap((row) => choices.map((choice) => [...row, choice]));
  }
  return rows;
}

function nextReference(text: string, start: number): number {
  const found = text.indexOf('$', start);
  return found < 0 ? text.length : found;
}

function referenceEnd(text: string, start: number): number {
  const opening = text[start + 1];
  if (opening !== '(' && opening !== '{') return start + 2;
  let depth = 0;
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === opening) depth++;
    else if (text[at] === (opening === '(' ? ')' : '}') && --depth === 0) return at + 1;
  }
  return text.length;
}

function splitArguments(text: string): string[] {
  const args = [''];
  for (let at = 0; at < text.length; ) {
    const end = text[at] === '$' ? referenceEnd(text, at) : at + 1;
    args.push(...(text[at] === ',' ? [''] : [args.pop() + text.slice(at, end)]));
    at = end;
  }
  return args;
}
