import type { Scope } from '../syntax/scope.ts';
import { Cell, type Value } from './values.ts';

/** The variables of a function, as it is called from one place. */
export class Frame {
  readonly result = new Cell();
  /** What a variable certainly holds at this point. Elsewhere it may hold anything that it is ever given. */
  readonly current = new Map<Cell, Value>();
  private readonly variables = new Map<Scope, Map<string, Cell>>();
  private readonly made = new Map<object, Map<unknown, unknown>>();

  constructor(
    readonly scope: Scope,
    readonly parent?: Frame,
  ) {}

  /** The frame that holds the variables of `scope`. */
  holderOf(scope: Scope): Frame {
    return this.scope === scope.owner || !this.parent ? this : this.parent.holderOf(scope);
  }

  variable(scope: Scope, name: string): Cell {
    return entryOf(entryOf(this.variables, scope, newMap<string, Cell>), name, newCell);
  }

  /** One object for each place in the code and each role there, however often the place is reached. */
  once<Made>(place: object, role: unknown, make: () => Made): Made {
    return entryOf(entryOf(this.made, place, newMap<unknown, unknown>), role, make) as Made;
  }
}

export const newCell = (): Cell => new Cell();
const newMap = <Key, Entry>(): Map<Key, Entry> => new Map();

export function entryOf<Key, Entry>(map: Map<Key, Entry>, key: Key, make: () => Entry): Entry {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}
