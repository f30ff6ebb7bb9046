import { type Claims, decodes, secret, setVariable } from '../../claims.ts';
import { isSecretName } from '../../words/variables.ts';
import { hasMarker } from '../../words/word.ts';
import { callLibrary, callUnknown, everyArgument } from '../evaluation/calls.ts';
import { listAt, load } from '../evaluation/containers.ts';
import { shows } from '../evaluation/escapes.ts';
import { importModule } from '../evaluation/imports.ts';
import { known } from '../evaluation/members.ts';
import { readSecret, reveals } from '../evaluation/secrets.ts';
import { isSecretEntry } from '../evaluation/settings.ts';
import {
  containersIn,
  DATA,
  ENVIRONMENT,
  LOOKUP,
  NUMBER,
  reference,
  text,
  textsOf,
  union,
  unionOf,
  type Value,
} from '../evaluation/values.ts';
import type { Invocation } from './invocation.ts';
import { action, computes, constant, type InlineRule } from './table.ts';

export const pure: InlineRule = computes(({ run, args }) => callUnknown(run, args));
export const library: InlineRule = computes(({ run, args }) => callLibrary(run, args));
export const data: InlineRule = constant(() => DATA);

/** Looks at its arguments, and never calls or shows them. */
export const measures: InlineRule = computes(() => NUMBER);

export const displays: InlineRule = computes(({ run, args }) => {
  shows(run, everyArgument(args));
  reveals(run, everyArgument(args));
  return DATA;
});

export const givesNumber: InlineRule = computes(({ run, args }) => callUnknown(run, args) && NUMBER);

/** Could do anything. */
export const unclear: InlineRule = action(({ run, name, args }) => {
  run.doubt(name.replace(/\.\*$/, ''));
  return callUnknown(run, args);
});

/** Not followed, but ordinary code does it: calls a C function, or looks at its own variables. */
export const slightlyUnclear: InlineRule = action(({ run, name, args }) => {
  run.pass.slightDoubts.add(name.replace(/^<\w+>\.|\.\*$/g, ''));
  return callUnknown(run, args);
});

/** A way into the interpreter's own workings, from which any function can be reached. */
export const reflects: InlineRule = constant(({ run, name }) => {
  run.doubt(name.replace(/^<\w+>\./, ''));
  return LOOKUP;
});

export const alias = (name: string): InlineRule => constant(({ place }) => known(place, name));
export const gives = (name: string): InlineRule =>
  computes(({ run, args }) => callUnknown(run, args) && reference(name));
export const always = (claims: (name: string) => Claims): InlineRule =>
  action(({ run, name }) => void run.claim(claims(name)));

export const showsSecret: InlineRule = always((name) => secret('show', name.replace(/\.\*$/, '')));

export const imports: InlineRule = action((call) => importModule(call.place, call.argument(0, 'name') ?? DATA));

export const decoder: InlineRule = computes(({ run }) => {
  run.claim(decodes());
  run.absorb({ decoded: run.call.program });
  return DATA;
});

export function commandLine({ place, run }: Invocation, before: readonly string[]): Value {
  // Node leaves out the `-e` that stands where a script's path would.
  const given = run.args.slice(run.args[0]?.text === '-e' ? 1 : 0);
  const values = [...before, ...given.map((word) => word.text)].map((each) => text(each));
  const list = place.frame.holderOf(place.frame.scope.root);
  return listAt(
    { run, frame: list, node: run },
    { values, more: run.args.some(({ splits }) => splits) ? DATA : undefined },
  );
}

export const environment: InlineRule = constant(() => reference(ENVIRONMENT));

export const getsVariable: InlineRule = action((call) => {
  const { run } = call;
  const values = textsOf(call.argument(0, 'key')).map((name) => {
    if (hasMarker(name)) shows(run, reference(ENVIRONMENT));
    const held = readSecret(run, !hasMarker(name) && isSecretName(name) ? `$${name}` : undefined);
    if (held.length > 0) return held;
    const word = run.call.variable(name);
    run.absorb(word.taint);
    return union(text(word.text), run.read(run.variable(name)));
  });
  return unionOf([...values, call.argument(1, 'default') ?? []]);
});

export const setsVariable: InlineRule = action((call) => {
  for (const name of textsOf(call.argument(0, 'key'))) setEach(call, name, call.argument(1, 'value'));
  return DATA;
});

export const setsVariables: InlineRule = action((call) => {
  for (const [name, value] of call.args.named ?? []) setEach(call, name, value);
  setVariablesFrom(call, call.argument(0) ?? []);
  return DATA;
});

/** From a map, which may take in the present environment. */
export function setVariablesFrom(call: Invocation, value: Value): void {
  const { run } = call;
  const loose = value.flatMap((atom) => (atom.kind === 'container' ? run.read(atom.rest) : [atom]));
  if (loose.some((atom) => atom.kind !== 'plain' && !(atom.kind === 'reference' && atom.name === ENVIRONMENT)))
    run.doubt('a computed environment');
  for (const map of containersIn(value)) {
    load(run, map, undefined);
    for (const [name, cell] of map.fields) if (cell.value.length > 0) setEach(call, name, run.read(cell));
  }
}

function setEach(call: Invocation, name: string, value: Value | undefined): void {
  const { run } = call;
  if (hasMarker(name)) run.doubt('a variable whose name is computed');
  run.add(run.variable(name), value ?? DATA);
  call.claimEach(value, ({ text }) => setVariable(name, text));
}

/** A library's `get`, which may be asked for a setting. */
export const getsEntry: InlineRule = computes((call) => {
  const held = readSecret(call.run, textsOf(call.argument(0)).find(isSecretEntry));
  return union(held, callLibrary(call.run, call.args));
});
