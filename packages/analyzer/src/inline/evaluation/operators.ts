import { ANY, endsWithAnyName, TOKEN } from '../../words/word.ts';
import { joinPaths } from '../rules/paths.ts';
import { elementsOf, joinRows, listAt, merge, rowOf, severalAt, store } from './containers.ts';
import { escapes, shows } from './escapes.ts';
import type { CodeLocation } from './run.ts';
import {
  type Atom,
  combine,
  containersIn,
  DATA,
  LIBRARY,
  NUMBER,
  textsOf,
  union,
  unionOf,
  type Value,
} from './values.ts';

const isText = ({ kind }: Atom): boolean => kind === 'text';
const isPlain = ({ kind }: Atom): boolean => kind === 'plain';

/** `:` stands for taking a slice, and `endswith` for what is left of a value that has passed that test. */
export function operate(place: CodeLocation, written: string, left: Value, right: Value): Value {
  const { run } = place;
  const operator = written.endsWith('=') ? written.slice(0, -1) : written;
  if (operator === '||' || operator === '&&' || operator === '??') return union(left, right);
  if (operator === 'endswith') return unionOf(left.map((atom) => endingIn(atom, right)));
  const both = left.concat(right);
  if (both.every(isPlain)) return both.length > 0 ? NUMBER : [];
  if (operator === '%' && left.some(isText)) return formatted(place, left, right);
  const texts = both.some(isText) ? joined(operator, left, right) : [];
  if (both.every((atom) => isText(atom) || isPlain(atom))) return texts;

  const lists = containersIn(left).filter(({ shape }) => shape === 'list');
  if (lists.length > 0 && operator === '+') {
    if (written === '+=') for (const list of lists) store(run, list, undefined, elementsOf(run, right));
    const sum = written === '+=' ? left : listAt(place, joinRows([rowOf(run, left), rowOf(run, right)]));
    return unionOf([sum, texts, run.dialect.entriesAreMembers ? DATA : []]);
  }
  if (lists.length === left.length && operator === ':') return severalAt(place, elementsOf(run, left));
  if (written !== operator) for (const container of containersIn(left)) merge(run, container, right);
  escapes(run, both);
  if (texts.length > 0) return texts;
  return both.some((atom) => atom.kind === 'unknown' && atom.from === 'library') ? LIBRARY : DATA;
}

function endingIn(atom: Atom, endings: Value): Value {
  const isPattern = atom.kind === 'text' && endsWithAnyName(atom.text);
  return isPattern ? joined('+', [atom], endings) : [atom];
}

function joined(operator: string, left: Value, right: Value): Value {
  if (operator === '+') return combine([left, right], (texts) => texts.join(''));
  return operator === '/' ? combine([left, right], joinPaths) : DATA;
}

function formatted({ run }: CodeLocation, template: Value, right: Value): Value {
  shows(run, right);
  const { values, more } = containersIn(right).length > 0 ? rowOf(run, right) : { values: [right], more: undefined };
  if (more) return textsOf(template).every((each) => !each.includes('%')) ? template : DATA;
  return combine([template, ...values], ([format = '', ...texts]) =>
    format.replace(/%(\(\w*\))?[-+ #\d.*]{0,12}(.)/g, (field, _, conversion) => {
      if (field === '%%') return '%';
      const next = texts.shift() ?? ANY;
      if (/[dif]/.test(conversion)) return /^\d+$/.test(next) && field.length === 2 ? next : TOKEN;
      return field === '%s' ? next : ANY;
    }),
  );
}
