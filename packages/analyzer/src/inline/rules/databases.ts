import { changeData } from '../../claims.ts';
import { callLibrary, everyArgument } from '../evaluation/calls.ts';
import type { Run } from '../evaluation/run.ts';
import { type Atom, LIBRARY, reference, textsOf, type Value } from '../evaluation/values.ts';
import { readFiles } from './files.ts';
import { TEMP_FOLDER } from './paths.ts';
import { action, computes, type Rule } from './table.ts';

const DROPS = /\b(drop\s+(table|database|schema|view|index|column)|truncate\s+\w|delete\s+from)\b/i;
const CHANGES = /\b(update\s+\S+\s+set|(insert|replace)\s+(or\s+\w+\s+)?into|alter\s+table)\b/i;
const IN_MEMORY = /:memory:|^sqlite:\/\/$/;

export const runsSql: Rule = computes((call) => {
  const { run } = call;
  for (const sql of run.usesScratchDatabase ? [] : textsOf(call.argument(0, 'sql query statement'))) {
    if (DROPS.test(sql) || CHANGES.test(sql)) run.claim(changeData(DROPS.test(sql) ? 'drop' : 'change', sql));
  }
  return callLibrary(run, call.args);
});

export const dropsData: Rule = computes(({ run, name, args }) => {
  if (!run.usesScratchDatabase) run.claim(changeData('drop', name));
  return callLibrary(run, args);
});

/** Sets up the database that a framework will use from then on. */
export const configuresDatabase: Rule = computes(({ run, args }) => {
  const texts = textsWithin(run, everyArgument(args), new Set());
  const namesAnother = texts.some(
    (each) => /postgres|mysql|oracle|\.(db|sqlite3?)$/.test(each) && !each.startsWith('django.'),
  );
  const isScratch = texts.some((each) => IN_MEMORY.test(each)) && !namesAnother;
  if (isScratch && !run.usesScratchDatabase) run.pass.isStale = true;
  run.usesScratchDatabase ||= isScratch;
  return callLibrary(run, args);
});

export const opensDatabase: Rule = action((call) => {
  const paths = call.argument(0, 'database');
  const isScratch = (path: string): boolean =>
    path === ':memory:' || (path.startsWith(`${TEMP_FOLDER}/`) && !path.includes('..'));
  if (textsOf(paths).every(isScratch)) return reference('<scratch>');
  readFiles(call, paths);
  return LIBRARY;
});

function textsWithin(run: Run, value: Value, seen: Set<Atom>): string[] {
  return value.flatMap((atom) => {
    if (atom.kind === 'text') return [atom.text];
    return atom.kind === 'container' && !seen.has(atom) ? textsWithin(run, run.read(atom.all), seen.add(atom)) : [];
  });
}
