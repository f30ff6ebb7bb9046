import { type Claims, changeData, code, read, secret, unknown, write } from '../../claims.ts';
import { holdsStatement, readSql } from '../../languages/sql/read-sql.ts';
import { hasUnknown, startsUnknown } from '../../words/word.ts';
import { callLibrary, callUnknown, everyArgument } from '../evaluation/calls.ts';
import type { InlineRun } from '../evaluation/run.ts';
import {
  type Atom,
  containersIn,
  DATA,
  LIBRARY,
  reference,
  textOfAtom,
  textsOf,
  union,
  type Value,
} from '../evaluation/values.ts';
import { readFiles } from './files.ts';
import type { Invocation } from './invocation.ts';
import { TEMP_FOLDER } from './paths.ts';
import { action, computes, type InlineRule } from './table.ts';

const HOW_TO_DROP = /^(synchronize_session|cascade|checkfirst|session|using)$/;
const IN_MEMORY = /:memory:|^sqlite:\/\/$/;

export const runsSql: InlineRule = computes((call) => {
  const { run } = call;
  const given = union(call.argument(0, 'sql query statement') ?? [], call.option('text sql') ?? []);
  const statements = given.length === 0 && call.args.values.length > 0 ? DATA : given;
  if (!isOnScratch(run)) run.claim(statements.map((atom) => !isBuilt(atom) && sqlClaims(run, statementsIn(run, atom))));
  return callLibrary(run, call.args);
});

/** A library's own object, such as SQLAlchemy's `select(…)`, which its rules have judged. */
function isBuilt(atom: Atom): boolean {
  return atom.kind === 'unknown' ? atom.from === 'library' : atom.kind !== 'text';
}

function statementsIn(run: InlineRun, atom: Atom): string {
  return (atom.kind === 'text' && atom.file !== undefined && run.call.readText(atom.file)) || textOfAtom(atom);
}

function sqlClaims(run: InlineRun, sql: string): Claims {
  if (/\bdetach\s+delete\b/i.test(sql)) return changeData('drop', sql);
  const [hasFile, hasServer] = [run.databases.has('file'), run.databases.has('server')];
  const isComputed = startsUnknown(sql.trim()) && (hasFile || hasServer) && unknown('code', 'computed SQL');
  // Much that is called `execute` or `query` is given something other than SQL.
  if (!holdsStatement(sql)) return isComputed;
  const claims = readSql(sql, 'sqlite').map(({ kind, text }) => {
    if (kind === 'drop' || kind === 'change') return changeData(kind, sql);
    if (kind === 'add')
      return hasFile && !hasServer
        ? [...run.databaseFiles].map((file) => write(file, { edits: true }))
        : changeData('change', sql);
    // The project's own program selects passwords in order to check them.
    if (kind === 'secret') return !run.role.isSkimmed && secret('show', text);
    if (kind === 'read-file' || kind === 'write-file') return kind === 'read-file' ? read(text) : write(text);
    // A query with a computed table or value is still a query.
    if (text === 'computed SQL') return undefined;
    return [unknown('code', text), kind === 'shell' && code('sh', text)];
  });
  return [isComputed, claims];
}

/** Far more that is called `run` is given a sentence, so a statement must name its table or be in capitals. */
export const mayRunSql: InlineRule = computes((call) =>
  textsOf(call.argument(0)).some((text) => /\b(from|into|set|table)\s/i.test(text) || /^\s*[A-Z]{2,}\b/.test(text))
    ? runsSql.apply(call)
    : callLibrary(call.run, call.args),
);

export const dropsData: InlineRule = computes(({ run, name, args }) => {
  if (!isOnScratch(run)) run.claim(changeData('drop', name));
  return callLibrary(run, args);
});

/** A method with so common a name that it drops data only when it is a library's and is called in this way. */
export function dropsDataIf(test: (call: Invocation) => boolean): InlineRule {
  return computes((call) => {
    const isLibrary = call.subject.some((atom) => atom.kind === 'unknown' && atom.from === 'library');
    if (!isLibrary) return callUnknown(call.run, call.args);
    return test(call) ? dropsData.apply(call) : callLibrary(call.run, call.args);
  });
}

/** As in `query.delete()` and `collection.drop()`. Told what to take out, it is a map's or a data frame's. */
export const dropsItself: InlineRule = dropsDataIf(namesNothing);

/** `delete` may also be told a search index, as in Elasticsearch. */
export const deletesData: InlineRule = dropsDataIf(
  (call) => namesNothing(call) || call.isSet('index delete_all deleteAll'),
);

function namesNothing({ args }: Invocation): boolean {
  return args.values.length === 0 && [...(args.named?.keys() ?? [])].every((name) => HOW_TO_DROP.test(name));
}

/** MongoDB's empty filter, `{}`. */
export function matchesEverything(call: Invocation): boolean {
  return containersIn(call.argument(0)).some(({ shape, all }) => shape !== 'list' && call.run.read(all).length === 0);
}

/** Redis clients take any command, as words or as a list of them. */
export const sendsCommand: InlineRule = dropsDataIf(({ run, args }) =>
  textsWithin(run, everyArgument(args), new Set()).some((word) => /^flush(all|db)\b/i.test(word)),
);

/** Sets up the database that a framework will use from then on. */
export const configuresDatabase: InlineRule = computes(({ run, args }) => {
  const texts = textsWithin(run, everyArgument(args), new Set());
  const namesAnother = texts.some(
    (each) => /postgres|mysql|oracle|\.(db|sqlite3?)$/.test(each) && !each.startsWith('django.'),
  );
  const isScratch = texts.some((each) => IN_MEMORY.test(each)) && !namesAnother;
  run.noteDatabase(isScratch ? 'scratch' : 'real');
  if (!isScratch && texts.some((each) => /^sqlite:|sqlite3$/.test(each))) run.noteDatabase('file');
  return callLibrary(run, args);
});

export const opensDatabase: InlineRule = action((call) => {
  const paths = call.argument(0, 'database');
  const isScratch = (path: string): boolean =>
    path === ':memory:' || (path.startsWith(`${TEMP_FOLDER}/`) && !path.includes('..'));
  if (textsOf(paths).every(isScratch)) return reference('<scratch>');
  call.run.noteDatabase('real');
  call.run.noteDatabase('file');
  for (const path of textsOf(paths)) if (!hasUnknown(path)) call.run.databaseFiles.add(path);
  readFiles(call, paths);
  return LIBRARY;
});

export const usesScratch: InlineRule = computes((call) => {
  if (textsOf(call.argument(0)).some((sql) => /\battach\b|\bvacuum\s+into\b/i.test(sql))) call.run.doubt('ATTACH');
  callUnknown(call.run, call.args);
  return reference('<scratch>');
});

function isOnScratch({ databases }: InlineRun): boolean {
  return databases.has('scratch') && !databases.has('real');
}

function textsWithin(run: InlineRun, value: Value, seen: Set<Atom>): string[] {
  return value.flatMap((atom) => {
    if (atom.kind === 'text') return [atom.text];
    return atom.kind === 'container' && !seen.has(atom) ? textsWithin(run, run.read(atom.all), seen.add(atom)) : [];
  });
}
