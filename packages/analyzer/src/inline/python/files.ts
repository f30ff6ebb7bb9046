import { create, read, transfer, write } from '../../claims.ts';
import { ANY, DEEP, STAR } from '../../words/word.ts';
import { listAt, severalAt } from '../evaluation/containers.ts';
import { combinations, combine, DATA, NUMBER, text, textOfAtom, union } from '../evaluation/values.ts';
import { alias, data, pure, unclear } from '../rules/basics.ts';
import * as files from '../rules/files.ts';
import { GIVEN, OWN } from '../rules/files.ts';
import * as paths from '../rules/paths.ts';
import { action, computes, constant, type Modules } from '../rules/table.ts';
import { converts, replaced, same } from '../rules/texts.ts';

export function fileModules(): Modules {
  const renames = files.transfers('move', OWN);
  const extracts = action((call) =>
    call.claimEach(call.argument(0, 'path') ?? text('.'), (path) => write(path, { recursive: true })),
  );
  const below = (folder: string): string => `${folder}/${STAR}`;
  return {
    '<global> builtins io _io codecs gzip bz2 lzma tokenize aiofiles': { open: files.opens(GIVEN) },
    'io _io gzip bz2 lzma': { 'FileIO GzipFile BZ2File LZMAFile': files.opens(GIVEN) },
    'os posix nt': {
      'remove unlink rmdir removedirs': files.deletes(GIVEN),
      'mkdir makedirs': files.makesFolder(GIVEN),
      'chmod chown lchown utime': files.changesMode(GIVEN),
      'rename renames replace': files.transfers('move', GIVEN),
      'link symlink': files.transfers('link', GIVEN),
      truncate: files.touches(GIVEN, (path) => write(path)),
      open: files.touches(GIVEN, (path) => [read(path), write(path)]),
      'stat lstat access readlink statvfs': files.examines(GIVEN),
      listdir: files.lists(GIVEN),
      scandir: files.lists(GIVEN, below),
      walk: computes((call) => {
        const top = GIVEN.path(call);
        files.examines(GIVEN).apply(call);
        const names = severalAt(call.place, text(STAR), 'names');
        const folders = union(
          top ?? DATA,
          paths.mapPaths(top, (folder) => `${folder}/${DEEP}`),
        );
        return severalAt(call.place, listAt(call.place, { values: [folders, names, names] }, 'entry'));
      }),
      chdir: paths.changesDirectory,
      getcwd: paths.currentFolder,
      fspath: converts,
      sep: constant(() => text('/')),
      curdir: constant(() => text('.')),
      pardir: constant(() => text('..')),
      devnull: constant(() => text('/dev/null')),
      path: alias('posixpath'),
    },
    contextlib: { chdir: paths.changesDirectory },
    posixpath: {
      join: paths.joinsPaths,
      'abspath realpath': paths.ofPath(paths.anchored),
      normpath: converts,
      dirname: paths.ofPath((path) => (path.includes('/') || path.includes(ANY) ? paths.parentOf(path) : '')),
      basename: paths.ofPath(paths.nameOf),
      splitext: computes((call) =>
        listAt(call.place, { values: [paths.mapPaths(call.argument(0), paths.stemOf), DATA] }),
      ),
      expanduser: computes((call) => paths.expandHome(call, call.argument(0))),
      expandvars: action((call) =>
        call.argument(0)?.every((atom) => !/[$\uFDD0]/.test(textOfAtom(atom))) ? call.argument(0) : unclear.apply(call),
      ),
      'exists lexists isfile isdir islink getsize getmtime': files.examines(GIVEN),
      sep: constant(() => text('/')),
    },
    pathlib: { 'Path PosixPath PurePath PurePosixPath': paths.joinsPaths },
    'pathlib.Path pathlib.PosixPath': { home: paths.homeFolder, cwd: paths.currentFolder, '*': unclear },
    shutil: {
      rmtree: files.deletesTree,
      'copy copy2 copyfile': files.transfers('copy', GIVEN),
      copytree: files.transfers('copy', GIVEN, true),
      move: files.transfers('move', GIVEN),
      chown: files.changesMode(GIVEN),
      'which disk_usage get_terminal_size copyfileobj ignore_patterns': pure,
      '*': unclear,
    },
    glob: { 'glob iglob': files.lists(GIVEN, (pattern) => paths.patternBelow('', pattern)) },
    tempfile: {
      'mkdtemp mktemp TemporaryDirectory': computes(paths.temporaryPath),
      mkstemp: computes((call) => listAt(call.place, { values: [NUMBER, paths.temporaryPath(call)] })),
      NamedTemporaryFile: computes((call) => files.handlesOf(paths.temporaryPath(call))),
      gettempdir: paths.tempFolder,
      tempdir: constant(unclear.apply),
    },
    fileinput: { '*': unclear },
    linecache: { 'getline getlines': files.reads(GIVEN) },
    zipfile: { ZipFile: files.opens(GIVEN, '<archive>') },
    tarfile: { 'open TarFile': files.opens(GIVEN, '<archive>') },
    'shelve dbm': { open: files.touches(GIVEN, (path) => write(path)) },
    'logging logging.handlers': {
      'FileHandler RotatingFileHandler TimedRotatingFileHandler': computes(
        files.touches(GIVEN, (path) => write(path)).apply,
      ),
      basicConfig: computes((call) =>
        call.args.named?.has('filename') ? files.writeFiles(call, call.option('filename'), undefined) : undefined,
      ),
    },
    'numpy torch joblib': { 'load loadtxt genfromtxt fromfile': files.libraryFile(0, 'read') },
    'torch joblib': { 'save dump': files.libraryFile(1, 'write') },
    dotenv: {
      'load_dotenv dotenv_values': action((call) =>
        files.readFiles(call, call.argument(0, 'dotenv_path') ?? text('.env')),
      ),
    },
    '<file>': {
      read: computes(({ subject }) => subject.map((path) => ({ kind: 'text', text: ANY, file: textOfAtom(path) }))),
      write: computes((call) => files.writeFiles(call, call.subject, call.argument(0), true)),
      name: constant(({ subject }) => subject),
      '*': pure,
    },
    '<archive>': {
      extractall: extracts,
      extract: unclear,
      'write add': files.touches(GIVEN, (path) => read(path, { recursive: true })),
      '*': pure,
    },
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
        paths.mapPaths(subject, (path) => (paths.isTemporary(path) ? path : paths.nameOf(path))),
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
      rename: renames,
      replace: action((call) => (call.args.values.length > 1 ? replaced(call, true) : renames.apply(call))),
      'move move_into': renames,
      'copy copy_into': files.transfers('copy', OWN, true),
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
        return isMode ? files.opens(OWN).apply(call) : files.libraryFile(0, 'read').apply(call);
      }),
      iterdir: files.lists(OWN, below),
      glob: files.lists(OWN, paths.patternBelow),
      rglob: files.lists(OWN, (folder, pattern) => paths.patternBelow(folder, `**/${pattern}`)),
      'read read_csv read_json read_table read_excel read_parquet read_pickle imread': files.libraryFile(0, 'read'),
      [`save savefig savetxt savez savez_compressed tofile imwrite imsave writeto to_csv to_json to_excel to_parquet
        to_pickle to_html to_netcdf save_pretrained`]: files.libraryFile(0, 'write'),
    },
  };
}
