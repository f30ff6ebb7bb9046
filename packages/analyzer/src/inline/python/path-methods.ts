import { create, transfer } from '../../claims.ts';
import { ANY } from '../../words/word.ts';
import { listAt } from '../evaluation/containers.ts';
import { combinations, combine, DATA, textOfAtom, union } from '../evaluation/values.ts';
import { data, library, pure } from '../rules/basics.ts';
import * as files from '../rules/files.ts';
import { OWN, PATH_NAMES } from '../rules/files.ts';
import type { Invocation } from '../rules/invocation.ts';
import { libraryFile } from '../rules/library-files.ts';
import * as paths from '../rules/paths.ts';
import { action, computes, constant, type InlineRule, type Modules } from '../rules/table.ts';
import { replaced, same } from '../rules/texts.ts';

/** The methods of `pathlib`'s paths. Those with telling names also hold for an object that is not known. */
export function pathMethods(): Modules {
  const renames = files.transfers('move', OWN);
  return {
    '<text>': {
      'resolve absolute': computes(({ subject }) => paths.mapPaths(subject, paths.anchored)),
      as_posix: same,
      expanduser: computes((call) => paths.expandHome(call, call.subject)),
      joinpath: computes((call) => paths.joinArguments(call, paths.joinPaths, [call.subject])),
      parent: paths.partOfPath(paths.parentOf),
      parents: constant(({ place, subject }) => {
        const values = [paths.mapPaths(subject, paths.parentOf)];
        while (values.length < 8) values.push(paths.mapPaths(values.at(-1), paths.parentOf));
        return listAt(place, { values });
      }),
      // A temporary directory's `name` is its whole path.
      name: constant(({ subject }) =>
        union(
          paths.mapPaths(subject, paths.nameOf),
          subject.filter((path) => paths.isTemporary(textOfAtom(path))),
        ),
      ),
      path: constant(({ subject }) => subject),
      stem: paths.partOfPath((path) => paths.stemOf(paths.nameOf(path))),
      suffix: data,
      with_suffix: computes((call) =>
        combine([call.subject, call.argument(0) ?? DATA], ([path = '', end]) => paths.stemOf(path) + end),
      ),
      with_name: computes((call) =>
        combine([call.subject, call.argument(0) ?? DATA], ([path = '', name]) => `${paths.parentOf(path)}/${name}`),
      ),
      open: files.opens(OWN),
      'exists is_file is_dir stat': files.examines(OWN),
      'rename move move_into': ifGivenPath(renames),
      replace: action((call) =>
        call.args.values.length > 1 ? replaced(call, true) : ifGivenPath(renames).apply(call),
      ),

      'copy copy_into': ifGivenPath(files.transfers('copy', OWN, true)),
    },
    '<any>': {
      'read_text read_bytes': files.reads(OWN),
      'write_text write_bytes': files.writes(OWN),
      'unlink rmdir': files.deletes(OWN),
      rmtree: files.deletesTree,
      mkdir: files.makesFolder(OWN),
      touch: files.touches(OWN, (path) => create(path)),
      chmod: files.changesMode(OWN),
      'symlink_to hardlink_to': action((call) => {
        const pairs = combinations([call.argument(0, 'target') ?? DATA, call.subject]);
        return void call.run.claim(pairs.map(([target = ANY, link = ANY]) => transfer('link', target, link)));
      }),
      // Of an object that is not known, `open('w')` is a path's method, and `open(name)` a library's.
      open: computes((call) => {
        const isMode = call.argument(0, 'mode')?.some((atom) => /^[rwax][bt+]{0,2}$/.test(textOfAtom(atom)));
        return isMode || (isData(call) && call.args.values.length === 0)
          ? files.opens(OWN).apply(call)
          : libraryFile(0, 'read').apply(call);
      }),
      'rename replace': computes((call) => {
        if (!isData(call)) return library.apply(call);
        return (call.args.values.length === 1 ? ifGivenPath(renames) : pure).apply(call);
      }),
      iterdir: files.lists(OWN, paths.entriesOf),
      glob: files.lists(OWN, paths.patternBelow),
      rglob: files.lists(OWN, (folder, pattern) => paths.patternBelow(folder, `**/${pattern}`)),
      // Without a path, it reads a stream such as stdin.
      read: computes((call) => (call.argument(0, PATH_NAMES) ? libraryFile(0, 'read').apply(call) : DATA)),
      'read_csv read_json read_table read_excel read_parquet read_pickle imread': libraryFile(0, 'read'),
      [`save savefig savetxt savez savez_compressed tofile imwrite imsave writeto to_csv to_json to_excel to_parquet
        to_pickle to_html to_netcdf to_feather to_hdf write_csv write_json write_parquet save_pretrained`]: libraryFile(
        0,
        'write',
      ),
    },
  };
}

/** Tables and dictionaries have methods of the same names, which take no path. */
function ifGivenPath(rule: InlineRule): InlineRule {
  return action((call) => {
    const takesPath = call.argument(0, 'target')?.some((atom) => atom.kind !== 'container' && atom.kind !== 'closure');
    return (takesPath ? rule : pure).apply(call);
  });
}

/** Not a library's object, so it may be a path. */
function isData({ subject }: Invocation): boolean {
  return subject.some((atom) => atom.kind === 'unknown' && atom.from !== 'library');
}
