import { read, unknown, unpack, write } from '../../claims.ts';
import { compilesPython } from '../../spec/source-files.ts';
import { ANY, DEEP, hasUnknown, hasWildcard, STAR, TOKEN } from '../../words/word.ts';
import { elementsOf, listAt, severalAt } from '../evaluation/containers.ts';
import { anyOf, combine, DATA, NUMBER, text, textOfAtom, textsOf, union, unionOf } from '../evaluation/values.ts';
import { alias, pure, reflects, unclear } from '../rules/basics.ts';
import * as files from '../rules/files.ts';
import { GIVEN } from '../rules/files.ts';
import { libraryFile, librarySaves } from '../rules/library-files.ts';
import * as paths from '../rules/paths.ts';
import { action, computes, constant, type InlineRule, type Modules } from '../rules/table.ts';
import { converts } from '../rules/texts.ts';

export function fileModules(): Modules {
  const extracts = action((call) => call.claimEach(call.argument(0, 'path') ?? text('.'), unpack));
  return {
    '<global> builtins io _io codecs gzip bz2 lzma tokenize aiofiles': { open: files.opens(GIVEN) },
    'io _io gzip bz2 lzma': { 'FileIO GzipFile BZ2File LZMAFile': files.opens(GIVEN) },
    'os posix nt': {
      'remove unlink rmdir removedirs': files.deletes(GIVEN),
      'mkdir makedirs': files.makesFolder(GIVEN),
      'chmod chown lchown utime': files.changesMode(GIVEN),
      'rename renames replace': files.transfers('move', GIVEN),
      'link symlink': files.transfers('link', GIVEN),
      truncate: files.truncates,
      open: files.touches(GIVEN, (path) => [read(path), write(path)]),
      'stat lstat access readlink statvfs': files.examines(GIVEN),
      listdir: files.lists(GIVEN),
      scandir: files.lists(GIVEN, paths.entriesOf),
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
      dirname: paths.ofPath((path) => (path.includes('/') || hasUnknown(path) ? paths.parentOf(path) : '')),
      basename: paths.ofPath(paths.nameOf),
      splitext: computes((call) =>
        listAt(call.place, { values: [paths.mapPaths(call.argument(0), paths.stemOf), DATA] }),
      ),
      expanduser: computes((call) => paths.expandHome(call, call.argument(0))),
      expandvars: action((call) =>
        call
          .argument(0)
          ?.map(textOfAtom)
          .every((path) => !path.includes('$') && !hasUnknown(path))
          ? call.argument(0)
          : unclear.apply(call),
      ),
      'exists lexists isfile isdir islink getsize getmtime': files.examines(GIVEN),
      sep: constant(() => text('/')),
    },
    pathlib: { 'Path PosixPath PurePath PurePosixPath': paths.joinsPaths },
    'pathlib.Path pathlib.PosixPath': {
      home: paths.homeFolder,
      cwd: paths.currentFolder,
      [`unlink rmdir rename replace move copy write_text write_bytes read_text read_bytes open chmod symlink_to hardlink_to
 touch mkdir`]: reflects,
    },
    send2trash: { send2trash: files.deletesTree, '*': unclear },
    shutil: {
      rmtree: files.deletesTree,
      'copy copy2 copyfile': files.transfers('copy', GIVEN),
      copytree: files.transfers('copy', GIVEN, true),
      move: files.transfers('move', GIVEN),
      chown: files.changesMode(GIVEN),
      unpack_archive: action((call) =>
        call.claimEach(call.argument(1, 'extract_dir') ?? text('.'), (path) => [
          unpack(path),
          unknown('code', call.name),
        ]),
      ),
      make_archive: action((call) => {
        const [root, base] = [call.argument(2, 'root_dir'), call.argument(3, 'base_dir')];
        call.claimEach(call.argument(0, 'base_name'), ({ text }) => write(`${text}.${TOKEN}`));
        const folders = combine([root ?? text('.'), base ?? text('.')], paths.joinPaths);
        return call.claimEach(folders, (folder) => read(folder, { recursive: true }));
      }),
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
    fileinput: {
      'input FileInput': readsLines,
      'filename lineno filelineno isfirstline isstdin nextfile close': pure,
      '*': unclear,
    },
    'compileall py_compile': {
      'compile compile_dir compile_file': computes(files.touches(GIVEN, compilesPython).apply),
    },
    'distutils.dir_util': { remove_tree: files.deletesTree },
    linecache: { 'getline getlines': files.reads(GIVEN) },
    zipfile: { ZipFile: files.opens(GIVEN, '<archive>') },
    tarfile: { 'open TarFile': files.opens(GIVEN, '<archive>') },
    'shelve dbm': { open: opensStore },
    'logging logging.handlers': {
      'FileHandler RotatingFileHandler TimedRotatingFileHandler': computes(
        files.touches(GIVEN, (path) => write(path)).apply,
      ),
      basicConfig: computes((call) =>
        call.args.named?.has('filename') ? files.writeFiles(call, call.option('filename'), undefined) : undefined,
      ),
    },
    'numpy torch joblib': { 'load loadtxt genfromtxt fromfile': libraryFile(0, 'read') },
    'torch joblib pyarrow.parquet': { 'save dump write_table': libraryFile(1, 'write') },
    '<library>': { saves: librarySaves },
    h5py: { File: files.opens(GIVEN) },
    dotenv: {
      'load_dotenv dotenv_values': action((call) => files.loadSettings(call, call.argument(0, 'dotenv_path'))),
    },
    '<file>': {
      read: computes(({ subject }) => subject.map((path) => ({ kind: 'text', text: ANY, file: textOfAtom(path) }))),
      write: files.fills(computes((call) => files.writeFiles(call, call.subject, call.argument(0), true))),
      'close flush': pure,
      name: constant(({ subject }) => subject),
      '*': files.fills(pure),
    },
    '<archive>': {
      extractall: extracts,
      extract: unclear,
      'write add': files.touches(GIVEN, (path) => read(path, { recursive: true })),
      '*': pure,
    },
  };
}

/** Only the flag `n` starts a store afresh. Its file may have an ending added. */
const opensStore: InlineRule = action((call) => {
  const startsAfresh = textsOf(call.argument(1, 'flag') ?? []).includes('n');
  return call.claimEach(call.argument(0, 'filename file'), (path) =>
    startsAfresh ? ['', '.db', '.dat'].map((ending) => write(path.text + ending)) : write(path, { append: true }),
  );
});

/** `fileinput.input`, which without files takes the script's arguments. In place, what is printed replaces each file. */
const readsLines: InlineRule = action((call) => {
  const { run } = call;
  const given = call.argument(0, 'files') ?? anyOf(run.args.slice(1).map((word) => word.text));
  const named = unionOf(given.map((atom) => (atom.kind === 'container' ? elementsOf(run, [atom]) : [atom])));
  if (call.args.values.length > 1 || call.option('backup openhook')) run.doubt(call.name);
  if (named.length === 0) return DATA;
  files.readFiles(call, named);
  if (!call.isSet('inplace')) return DATA;
  // Whether every line is printed back is not followed, and many files could be emptied.
  if (textsOf(named).some(hasWildcard)) run.doubt(call.name);
  return files.writeFiles(call, named, undefined);
});
