import {
  type Call,
  type Claims,
  many,
  mayBeOption,
  type Program,
  program,
  unknown,
  type Word,
  withText,
} from '../../spec/index.ts';

/** Git Bash users double the slash, to keep it from being read as a path. */
const SWITCH = /^\/\/?([a-z\d?][\w-]*|-\w)(?::(.*))?$/is;
const DASHED = /^--?([a-z][\w-]*)(?::(.*))?$/is;

export interface WindowsSwitches {
  readonly operands: readonly Word[];
  has(...names: string[]): boolean;
  values(name: string): Word[];
}

interface WindowsDefinition {
  /** Without their slashes. `name=` takes the next word, `name*` any ending, and any may take `:value`. */
  readonly switches?: string;
  /** A dash may stand for the slash. */
  readonly dashes?: boolean;
  /** No switch of this program can do harm. */
  readonly harmlessOptions?: boolean;
  readonly effects?: (args: WindowsSwitches, call: Call) => Claims;
}

/** A program whose options are written `/s`, in any letter case. */
export function windowsProgram(names: string, definition: WindowsDefinition): Program {
  return program(names, {
    syntax: 'no-options',
    harmlessOptions: true,
    operands: { words: many() },
    effects: ({ words }, call) => {
      const { args, doubts } = readSwitches(words, definition);
      return [!definition.harmlessOptions && doubts, definition.effects?.(args, call)];
    },
  });
}

function readSwitches(
  words: readonly Word[],
  { switches = '', dashes }: WindowsDefinition,
): { args: WindowsSwitches; doubts: Claims } {
  const declared = switches.split(/\s+/);
  const given = new Map<string, Word[]>();
  const [operands, doubts] = [[] as Word[], [] as Claims[]];
  const remaining = words.values();
  for (const word of remaining) {
    const [, written, joined] = SWITCH.exec(word.text) ?? (dashes ? DASHED.exec(word.text) : null) ?? [];
    if (written === undefined) {
      if (mayBeOption(word)) doubts.push(unknown('word', word));
      operands.push(word);
      continue;
    }
    const name = written.toLowerCase();
    const takesNext = declared.includes(`${name}=`);
    const isKnown =
      takesNext || declared.some((each) => (each.endsWith('*') ? name.startsWith(each.slice(0, -1)) : each === name));
    if (!isKnown) doubts.push(unknown('option', word));
    const value = joined === undefined ? (takesNext ? remaining.next().value : undefined) : withText(word, joined);
    if (!given.has(name)) given.set(name, []);
    if (value) given.get(name)?.push(value);
  }
  const has = (...names: string[]): boolean => names.some((name) => given.has(name));
  return { args: { operands, has, values: (name) => given.get(name) ?? [] }, doubts };
}
