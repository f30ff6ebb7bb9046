import { callUnknown, callValue, everyArgument } from '../evaluation/calls.ts';
import {
  containerAt,
  elementsOf,
  fieldName,
  listAt,
  load,
  merge,
  rowOf,
  severalAt,
  shuffle,
  store,
} from '../evaluation/containers.ts';
import { escapes, shows } from '../evaluation/escapes.ts';
import {
  type Container,
  combine,
  containersIn,
  DATA,
  NUMBER,
  union,
  unionOf,
  type Value,
} from '../evaluation/values.ts';
import type { Invocation } from './invocation.ts';
import { computes, type InlineRule } from './table.ts';

type ValueSource = (call: Invocation) => Value;

export const ITSELF: ValueSource = (call) => call.subject;
export const FIRST: ValueSource = (call) => call.argument(0) ?? [];

function changes(change: (container: Container, call: Invocation) => Value | undefined): InlineRule {
  return computes((call) => unionOf(containersIn(call.subject).map((container) => change(container, call) ?? NUMBER)));
}

export const adds: InlineRule = changes((list, { run, args }) => void store(run, list, undefined, everyArgument(args)));
export const addsAll: InlineRule = changes((container, call) => {
  const { run, args } = call;
  if (container.shape === 'list') store(run, container, undefined, elementsOf(run, everyArgument(args)));
  else merge(run, container, args.values.flat());
  for (const [name, value] of args.named ?? []) store(run, container, name, value);
  return undefined;
});

export const looksUp: InlineRule = changes((map, call) => {
  const found = FIRST(call).map((key) => load(call.run, map, fieldName(key)));
  return unionOf([...found, call.argument(1) ?? NUMBER]);
});

/** A method that is not known may put its arguments anywhere, and give back any entry. */
export const rearranges: InlineRule = changes((container, { run, args }) => {
  store(run, container, undefined, everyArgument(args));
  callUnknown(run, args);
  shuffle(run, container);
  return union(run.read(container.all), run.dialect.entriesAreMembers ? [container] : []);
});

/** The same for a function, such as `heapq.heappush`. */
export const alters: InlineRule = computes(({ run, args }) => {
  for (const container of containersIn(everyArgument(args))) store(run, container, undefined, DATA);
  return callUnknown(run, args);
});

/** Gives some of the entries, in any order. Callbacks get them too. */
export function selects(source: ValueSource, gives: 'several' | 'one' = 'several'): InlineRule {
  return computes((call) => {
    const elements = elementsOf(call.run, source(call));
    const others = everyArgument(call.args).filter((atom) => !source(call).includes(atom));
    const callbacks = others.filter(({ kind }) => kind === 'closure' || kind === 'reference');
    callValue(call.place, callbacks, { values: [elements], more: union(NUMBER, source(call)) });
    const rest = others.filter((atom) => atom.kind !== 'plain' && !callbacks.includes(atom));
    return gives === 'one' ? union(elements, rest) : severalAt(call.place, elements);
  });
}

export const maps: InlineRule = computes((call) => {
  const values = [elementsOf(call.run, call.subject), NUMBER, call.subject];
  return severalAt(call.place, callValue(call.place, FIRST(call), { values }));
});

export const mapsFlat: InlineRule = computes((call) => flattened(call, elementsOf(call.run, maps.apply(call) ?? [])));
export const concatenates: InlineRule = computes((call) =>
  flattened(call, union(call.subject, everyArgument(call.args))),
);

/** One list of these values, with each list among them replaced by its entries. */
function flattened({ run, place }: Invocation, value: Value): Value {
  const entries = value.map((atom) =>
    atom.kind === 'container' && atom.shape === 'list' ? run.read(atom.all) : [atom],
  );
  return severalAt(place, unionOf(entries), 'flat');
}

export const copiesList: InlineRule = computes((call) => listAt(call.place, rowOf(call.run, FIRST(call))));

export const copiesMap: InlineRule = computes((call) => {
  const map = containerAt(call.place, 'map');
  merge(call.run, map, FIRST(call));
  for (const [name, value] of call.args.named ?? []) store(call.run, map, name, value);
  if (call.args.moreNamed) store(call.run, map, undefined, call.args.moreNamed);
  return [map];
});

export const enumerates: InlineRule = computes((call) =>
  pairs(call, [NUMBER, elementsOf(call.run, call.argument(0, 'iterable') ?? DATA)]),
);
export const zips: InlineRule = computes((call) =>
  call.args.more
    ? callUnknown(call.run, call.args)
    : pairs(
        call,
        call.args.values.map((value) => elementsOf(call.run, value)),
      ),
);

export function entries(source: ValueSource, part: 'keys' | 'values' | 'both'): InlineRule {
  return computes((call) => {
    const { run, place } = call;
    const containers = containersIn(source(call));
    const others = source(call).filter((atom) => atom.kind !== 'container' || atom.shape === 'list');
    (part === 'keys' ? shows : escapes)(run, others);
    const unknown = others.length > 0 ? DATA : [];
    const keys = unionOf([unknown, ...containers.map((container) => run.read(container.keys))]);
    const values = unionOf([unknown, ...containers.map((container) => run.read(container.all))]);
    return part === 'both' ? pairs(call, [keys, values]) : severalAt(place, part === 'keys' ? keys : values);
  });
}

export function joins(list: ValueSource, separator: (call: Invocation) => Value): InlineRule {
  return computes((call) => {
    const { values, more } = rowOf(call.run, list(call));
    shows(call.run, list(call));
    const parts = more ? [...values, DATA] : values;
    return combine([separator(call), ...parts], ([between, ...texts]) => texts.join(between));
  });
}

function pairs({ place }: Invocation, values: readonly Value[]): Value {
  return severalAt(place, listAt(place, { values }, 'entry'));
}
