import type { Os } from '@shellgate/protocol';
import { quoted } from './tasks.ts';

/** The words that do the same on this system, when these are the other system's. */
type Fix = (words: readonly string[]) => readonly string[] | undefined;

const STAT_FORMATS = [
  ['%s', '%z'],
  ['%Y', '%m'],
  ['%a', '%Lp'],
  ['%U', '%Su'],
  ['%G', '%Sg'],
  ['%n', '%N'],
  ['%y', '%Sm'],
  ['%A', '%Sp'],
] as const;
const UNITS = { second: 'S', minute: 'M', hour: 'H', day: 'd', week: 'w', month: 'm', year: 'y' };

function statFormat(format: string, from: 0 | 1): string {
  return format.replace(/%[SL]?\w/g, (code) => STAT_FORMATS.find((pair) => pair[from] === code)?.[1 - from] ?? code);
}

/** Replaces an option and its value, whether joined on or in the next word. */
function replacing(option: RegExp, replacement: (value: string) => readonly string[] | undefined): Fix {
  return (words) => {
    const at = words.findIndex((word) => option.test(word));
    const joined = words[at]?.replace(option, '');
    const replaced = joined === undefined ? undefined : replacement(joined || (words[at + 1] ?? ''));
    return replaced && words.toSpliced(at, joined ? 1 : 2, ...replaced);
  };
}

function bsdDate(value: string): readonly string[] {
  if (value.startsWith('@')) return ['-r', value.slice(1)];
  const relative = value.replace(/^yesterday$/, '-1 day').replace(/^tomorrow$/, '+1 day');
  const [, sign, count, unit = '', ago] = /^([-+]?)(\d+) ?([a-z]+?)s?( ago)?$/.exec(relative) ?? [];
  const letter = Object.entries(UNITS).find(([name]) => name.startsWith(unit))?.[1];
  return count && letter ? [`-v${ago || sign === '-' ? '-' : '+'}${count}${letter}`] : ['-j', '-f', '%Y-%m-%d', value];
}

function gnuDate(value: string): readonly string[] | undefined {
  const [, amount, letter] = /^([-+]\d+)(\w)$/.exec(value) ?? [];
  const unit = Object.entries(UNITS).find(([, each]) => each === letter)?.[0];
  return unit === undefined ? undefined : ['-d', `${amount} ${unit}`];
}

const FIXES: Partial<Record<Os, Readonly<Record<string, Fix>>>> = {
  darwin: {
    sed: replacing(/^-i$/, (next) =>
      /^[\w.~-]*$/.test(next) && !/^(-\w|\d+d$)/.test(next) ? undefined : ['-i', '', next],
    ),
    date: replacing(/^(-d|--date=?)/, bsdDate),
    stat: replacing(/^(-c|--format=?|--printf=?)/, (format) => ['-f', statFormat(format, 0)]),
  },
  linux: {
    sed: replacing(/^-i$/, (next) => (next === '' ? ['-i'] : undefined)),
    date: (words) => replacing(/^-v/, gnuDate)(words.filter((word) => word !== '-j')),
    stat: replacing(/^-f/, (format) => (format.includes('%') ? ['-c', statFormat(format, 1)] : undefined)),
  },
};

export const DIFFERING_TOOLS: readonly string[] = ['sed', 'date', 'stat'];

export function optionFix(name: string, words: readonly string[], os: Os): string | undefined {
  const fixed = FIXES[os]?.[name]?.(words);
  return fixed && [name, ...fixed.map((word) => (word.includes('…') ? `"${word}"` : quoted(word, 'posix')))].join(' ');
}
