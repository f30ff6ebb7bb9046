import { ANY, hasMarker } from '../../words/word.ts';
import { callUnknown, everyArgument } from '../evaluation/calls.ts';
import { listAt } from '../evaluation/containers.ts';
import { escapes, shows } from '../evaluation/escapes.ts';
import { anyOf, combine, DATA, text, textsOf, type Value } from '../evaluation/values.ts';
import type { Invocation } from './invocation.ts';
import { computes, type InlineRule } from './table.ts';

export const same: InlineRule = computes(({ subject }) => subject);

export const converts: InlineRule = computes((call) => {
  const value = call.argument(0) ?? text('');
  shows(call.run, value);
  return value.flatMap((atom) => (atom.kind === 'text' ? [atom] : anyOf(textsOf([atom]))));
});

export const trims: InlineRule = computes(({ subject, args }) =>
  args.values.length > 0 ? DATA : combine([subject], ([each = '']) => each.trim()),
);

/** In a partly known path, a replacement that could lead to another folder leaves nothing known. */
export function replaced(call: Invocation, everywhere: boolean): Value {
  if (call.args.values.length !== 2) return callUnknown(call.run, call.args);
  callUnknown(call.run, call.args);
  return combine([call.subject, ...call.args.values], ([whole = '', old = '', by = '']) => {
    if (whole === ANY || old === '' || hasMarker(old) || by.includes('$')) return ANY;
    if (whole.length * by.length > 1 << 20 || (hasMarker(whole) && /\/|\.\.|^\.?$/.test(by))) return ANY;
    return everywhere ? whole.split(old).join(by) : whole.replace(old, by);
  });
}

export function splitWords(call: Invocation, value: Value | undefined, separator: string | RegExp): Value {
  const [whole = ANY, ...others] = textsOf(value);
  if (others.length > 0 || hasMarker(whole) || whole.length > 4096) return DATA;
  const parts = typeof separator === 'string' ? whole.split(separator) : whole.trim().split(separator);
  return listAt(call.place, { values: parts.map((part) => text(part)) });
}

export const splits: InlineRule = computes((call) => {
  const [separator = ANY, ...others] = textsOf(call.argument(0, 'sep'));
  const count = everyArgument(call.args).length;
  if (count === 0 && !call.run.dialect.entriesAreMembers) return splitWords(call, call.subject, /\s+/);
  return count !== 1 || others.length > 0 || hasMarker(separator) ? DATA : splitWords(call, call.subject, separator);
});

/** Python's `str.format`. */
export const formats: InlineRule = computes(({ run, subject, args }) => {
  // A field such as `{0.environ}` reaches into its argument.
  escapes(run, everyArgument(args));
  const names = [...args.values.keys(), ...(args.named?.keys() ?? [])].map(String);
  return combine([subject, ...args.values, ...(args.named?.values() ?? [])], ([format = '', ...texts]) => {
    let next = 0;
    return format.replace(/\{\{|\}\}|\{([^{}]*)\}/g, (field, name?: string) => {
      if (name === undefined) return field.charAt(0);
      const key = /^([:!]|$)/.test(name) ? `${next++}${name}` : name;
      return texts[names.indexOf(key)] ?? ANY;
    });
  });
});
