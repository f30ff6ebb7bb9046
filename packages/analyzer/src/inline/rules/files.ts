import {
  type Claims,
  changeMode,
  create,
  emptiesByMistake,
  inspect,
  read,
  remove,
  type TransferClaim,
  transfer,
  use,
} from '../../claims.ts';
import { absolute } from '../../paths/path.ts';
import { secretKind } from '../../paths/secrets.ts';
import { emptiesMany, overwritesMany } from '../../spec/bulk.ts';
import { rewrite } from '../../spec/source-files.ts';
import { ANY, hasUnknown, STAR, showMarkers, type Word } from '../../words/word.ts';
import { everyArgument } from '../evaluation/calls.ts';
import { severalAt } from '../evaluation/containers.ts';
import { escapes, shows } from '../evaluation/escapes.ts';
import { reveals } from '../evaluation/secrets.ts';
import {
  type Atom,
  anyOf,
  combinations,
  DATA,
  reference,
  text,
  textsOf,
  unionOf,
  type Value,
} from '../evaluation/values.ts';
import type { Invocation } from './invocation.ts';
import { action, computes, type InlineRule } from './table.ts';

/** Finds a call's path: in its first argument for a function, in its object for a method. */
export interface PathPlace {
  path(call: Invocation): Value | undefined;
  /** The position of the argument after the path. */
  readonly next: number;
}

export const PATH_NAMES = 'file path name filename src top fname filepath_or_buffer path_or_buf';

export const GIVEN: PathPlace = { path: (call) => call.argument(0, PATH_NAMES), next: 1 };
export const OWN: PathPlace = { path: (call) => call.subject, next: 0 };

export function touches(where: PathPlace, claims: (path: Word, call: Invocation) => Claims): InlineRule {
  return action((call) => {
    if (call.args.named?.has('dir_fd')) call.run.doubt('dir_fd');
    callbacksEscape(call);
    return call.claimEach(where.path(call), (path) => claims(path, call));
  });
}

export const deletes = (where: PathPlace): InlineRule =>
  touches(where, (path, call) => remove(path, { recursive: mayRecurse(call) }));
export const deletesTree: InlineRule = touches(GIVEN, (path) => remove(path, { recursive: true }));
export const truncates: InlineRule = touches(GIVEN, (path) => [rewrite(path), emptiesMany(path)]);
export const makesFolder = (where: PathPlace): InlineRule => touches(where, (path) => create(path, { folder: 'any' }));
export const changesMode = (where: PathPlace): InlineRule => touches(where, (path) => changeMode(path));
export const examines = (where: PathPlace): InlineRule => computes(touches(where, (path) => inspect(path)).apply);

/** Options that are not known may ask for it. */
function mayRecurse(call: Invocation): boolean {
  const isUnknown = call.argument(1)?.some(({ kind }) => kind === 'unknown') ?? false;
  return call.run.dialect.entriesAreMembers && (call.isSet('recursive') || isUnknown);
}

function callbacksEscape({ run, args }: Invocation): void {
  escapes(
    run,
    everyArgument(args).filter((atom) => atom.kind !== 'reference' || !atom.name.startsWith('<')),
  );
}

export function readFiles(call: Invocation, paths: Value | undefined): Value {
  const { run } = call;
  const { cwd, context } = run.call;
  // A number is a file that is open already, such as stdin.
  const named = paths?.filter(({ kind }) => kind !== 'plain');
  if (paths?.length && named?.length === 0) return DATA;
  // As in `open(f, 'w').write(open(f).read())`, where nothing is left to read.
  call.claimEach(named, (path) => [read(path), run.pass.emptied.has(path.text) && emptiesByMistake(path, 'own-input')]);
  return textsOf(named).map((file): Atom => {
    const isSecret = secretKind(showMarkers(absolute(file, cwd, context)), context.home) !== undefined;
    run.absorb(isSecret ? { secret: showMarkers(file) } : run.call.contentOf(file).taint);
    return { kind: 'text', text: ANY, file };
  });
}

/** Loads a file such as `.env`. The project's own program does that for its own use. */
export function loadSettings(call: Invocation, paths: Value | undefined): Value | undefined {
  return call.run.role.isSkimmed ? call.claimEach(paths ?? text('.env'), use) : readFiles(call, paths ?? text('.env'));
}

export function writeFiles(
  call: Invocation,
  paths: Value | undefined,
  content: Value | undefined,
  append = false,
): undefined {
  shows(call.run, content ?? []);
  reveals(call.run, content ?? []);
  const named = paths?.filter(({ kind }) => kind !== 'plain');
  if (paths?.length && named?.length === 0) return;
  const contents = textsOf(content).map((each) => call.run.word(each));
  call.run.spend(contents.length * (named?.length ?? 1));
  call.claimEach(named, (path) => contents.map((each) => rewrite(path, each, append)));
}

export function reads(where: PathPlace): InlineRule {
  return action((call) => {
    callbacksEscape(call);
    if (call.isSet('flag flags') && call.run.dialect.entriesAreMembers) writeFiles(call, where.path(call), undefined);
    return readFiles(call, where.path(call));
  });
}

export function writes(where: PathPlace, append = false): InlineRule {
  return action((call) => {
    callbacksEscape(call);
    const [paths, content] = [where.path(call), call.argument(where.next, 'data')];
    const [only, other] = textsOf(content);
    if (!append && only !== undefined && other === undefined)
      call.claimEach(paths, (path) => overwritesMany(path, { text: only }));
    return writeFiles(call, paths, content, append);
  });
}

export function opens(where: PathPlace, handle = '<file>'): InlineRule {
  return action((call) => {
    callbacksEscape(call);
    const paths = where.path(call) ?? DATA;
    const modes = textsOf(call.argument(where.next, 'mode') ?? text('r')).map((mode) => mode.replace(/[:|].*/, ''));
    if (modes.some((mode) => !/^[wax][bt]?$/.test(mode))) readFiles(call, paths);
    if (modes.some((mode) => !/^[rbtU]*$/.test(mode))) {
      writeFiles(call, paths, undefined);
      // What is then written through the handle adds up to one more version of the file.
      writeFiles(call, paths, text(''));
    }
    if (handle === '<file>' && modes.every((mode) => mode.startsWith('w')))
      for (const path of textsOf(paths)) if (!hasUnknown(path)) call.run.pass.emptied.add(path);
    return handlesOf(paths, handle);
  });
}

/** A method of an open file that may put something in it. */
export function fills(rule: InlineRule): InlineRule {
  return computes((call) => {
    if (textsOf(call.argument(0)).some((content) => content !== ''))
      for (const path of textsOf(call.subject)) call.run.pass.emptied.delete(path);
    return rule.apply(call);
  });
}

export function handlesOf(paths: Value, handle = '<file>'): Value {
  return unionOf(paths.map((path) => reference(handle, path.kind === 'reference' ? DATA[0] : path)));
}

export function transfers(how: TransferClaim['how'], where: PathPlace, recursive?: boolean): InlineRule {
  return action((call) => {
    callbacksEscape(call);
    const destination = call.argument(where.next, 'dst target');
    const options = recursive || call.isSet('recursive') ? { recursive: true } : undefined;
    // Unlike `cp -r`, `copytree` and its kin copy what a folder holds, even where the destination exists.
    const ending = options && where === GIVEN ? '/.' : '';
    const pairs = combinations([anyOf(textsOf(where.path(call))), anyOf(textsOf(destination))]);
    call.run.claim(
      pairs.map(([from = ANY, to = ANY]) => [
        transfer(how, from + ending, to, options),
        how === 'copy' && overwritesMany({ text: to }, { text: ANY, file: from }),
      ]),
    );
    return destination;
  });
}

/** Gives the paths or names that `found` makes of each folder and the argument after it. */
export function lists(where: PathPlace, found: (folder: string, next: string) => string = () => STAR): InlineRule {
  return computes((call) => {
    const folders = where.path(call) ?? text('.');
    call.claimEach(folders, (folder) => inspect(folder));
    const rows = combinations([folders, call.argument(where.next, 'pattern') ?? text('')]);
    return severalAt(call.place, anyOf(rows.map(([folder = ANY, next = '']) => found(folder, next))));
  });
}
