import { globText, hasUnknown, setOf, type Word } from '../../spec/index.ts';

/** Patterns of which a path must match one, or `undefined` for any path. */
export type Selection = readonly { readonly text: string; readonly isPath: boolean }[] | undefined;

export interface FindAction {
  readonly name: string;
  readonly words: readonly Word[];
  readonly selection: Selection;
}

export interface Expression {
  readonly actions: FindAction[];
  readonly notUnderstood: Word[];
  /** The starting points themselves are left out. */
  skipsRoots: boolean;
}

const NO_VALUE =
  setOf(`-a -and -d -daystart -depth -empty -executable -false -ignore_readdir_race -mount -nogroup -noleaf
  -nouser -nowarn -prune -quit -readable -true -warn -writable -xdev`);
const ONE_VALUE =
  setOf(`-amin -anewer -atime -Bmin -Btime -cmin -cnewer -ctime -flags -fstype -gid -group -ilname -inum -iregex -links
  -lname -maxdepth -mindepth -mmin -mtime -newer -newerat -newerct -newermt -perm -regex -regextype -samefile
  -size -type -uid -used -user -xtype -newerBt -newermm -newercm -newerma -context`);
const NAMES = setOf('-name -iname -path -ipath -wholename -iwholename');
const COMMANDS = setOf('-exec -execdir -ok -okdir');
const OTHER_ACTIONS: Readonly<Record<string, number>> = {
  '-delete': 0,
  '-follow': 0,
  '-ls': 0,
  '-print': 0,
  '-print0': 0,
  '-printf': 1,
  '-fls': 1,
  '-fprint': 1,
  '-fprint0': 1,
  '-fprintf': 2,
};
const DEEPEST = 32;

/** Reads find's expression for its actions, and for the names that each one is limited to. */
export function readExpression(words: readonly Word[]): Expression {
  const result: Expression = { actions: [], notUnderstood: [], skipsRoots: false };
  let next = 0;
  const peek = (): string | undefined => words[next]?.text;

  function alternatives(given: Selection, depth: number): Selection {
    const branches = [conjunction(given, depth)];
    while (peek() === '-o' || peek() === '-or' || peek() === ',') {
      next++;
      branches.push(conjunction(given, depth));
    }
    return branches.every((branch) => branch !== undefined) ? [...new Set(branches.flat())] : undefined;
  }

  function conjunction(given: Selection, depth: number): Selection {
    let selection = given;
    let negated = false;
    for (let word = words[next]; word && !/^(-or?|,|\))$/.test(word.text); word = words[next]) {
      next++;
      if (word.text === '!' || word.text === '-not') negated = !negated;
      else {
        const narrowed = term(word, selection, depth);
        if (!negated) selection = narrowed;
        negated = false;
      }
    }
    return selection;
  }

  function term(word: Word, selection: Selection, depth: number): Selection {
    const name = word.text;
    if (name === '(' && depth < DEEPEST) {
      const inner = alternatives(selection, depth + 1);
      next++;
      return inner;
    }
    if (COMMANDS.has(name)) result.actions.push({ name, words: command(), selection });
    else if (Object.hasOwn(OTHER_ACTIONS, name))
      result.actions.push({ name, words: take(OTHER_ACTIONS[name] ?? 0), selection });
    else if (NAMES.has(name) || ONE_VALUE.has(name)) {
      const [value = { text: '' }] = take(1);
      if (name === '-mindepth') result.skipsRoots = /^[1-9]/.test(value.text);
      if (NAMES.has(name) && (!selection || name.endsWith('-name'))) return patternsOf(name, value) ?? selection;
    } else if (!NO_VALUE.has(name) && !/^\d+$/.test(name)) result.notUnderstood.push(word);
    return selection;
  }

  function take(count: number): readonly Word[] {
    const taken = words.slice(next, next + count);
    next += count;
    result.notUnderstood.push(...taken.filter((word) => word.splits));
    return taken;
  }

  function command(): readonly Word[] {
    const start = next;
    while (next < words.length && peek() !== ';' && !(peek() === '+' && words[next - 1]?.text === '{}')) next++;
    return words.slice(start, next++);
  }

  const whole = alternatives(undefined, 0);
  // A stray `)`. find refuses it, but what follows is judged all the same.
  while (next < words.length) {
    result.notUnderstood.push(...take(1));
    alternatives(undefined, 0);
  }
  if (result.actions.every(({ name }) => name === '-follow'))
    result.actions.push({ name: '-print', words: [], selection: whole });
  return result;
}

function patternsOf(test: string, { text }: Word): Selection {
  if (hasUnknown(text)) return undefined;
  const pattern = globText(text);
  const spellings = test.startsWith('-i') ? [pattern, pattern.toLowerCase(), pattern.toUpperCase()] : [pattern];
  return [...new Set(spellings)].map((spelling) => ({ text: spelling, isPath: !/^-i?name$/.test(test) }));
}
