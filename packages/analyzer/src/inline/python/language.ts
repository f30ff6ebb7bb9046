import { runProject, script } from '../../claims.ts';
import { callValue } from '../evaluation/calls.ts';
import { elementsOf, severalAt } from '../evaluation/containers.ts';
import { importModule } from '../evaluation/imports.ts';
import { assignMember, memberOf } from '../evaluation/members.ts';
import { anyOf, DATA, NUMBER, reference, text, textsOf, union } from '../evaluation/values.ts';
import * as basics from '../rules/basics.ts';
import { alias, decoder, displays, measures, pure, reflects, unclear } from '../rules/basics.ts';
import * as collections from '../rules/collections.ts';
import { FIRST, ITSELF } from '../rules/collections.ts';
import { scriptPath } from '../rules/paths.ts';
import { action, computes, constant, type InlineRule, type Modules } from '../rules/table.ts';
import * as texts from '../rules/texts.ts';

/** Built-ins, and the ways in which Python reaches into itself. */
export function languageModules(): Modules {
  const addsToPath = (position: number) =>
    computes((call) => call.claimEach(call.argument(position), (folder) => runProject('sys.path', folder.text || '.')));
  return {
    '<global> builtins': {
      'print repr ascii format': displays,
      'len isinstance issubclass hasattr callable id bool dir help': measures,
      'int float round abs ord hash': basics.givesNumber,
      type: computes((call) => (call.args.values.length > 1 ? pure.apply(call) : DATA)),
      str: texts.converts,
      compile: computes(FIRST),
      range: computes(({ place }) => severalAt(place, NUMBER)),
      'list tuple': collections.copiesList,
      dict: collections.copiesMap,
      'sorted reversed set frozenset iter': collections.selects(FIRST),
      next: collections.selects(FIRST, 'one'),
      filter: collections.selects((call) => call.argument(1) ?? DATA),
      map: computes(({ place, run, args }) => {
        const [callee = DATA, ...lists] = args.values;
        const values = lists.map((list) => elementsOf(run, list));
        return severalAt(place, callValue(place, callee, { values, more: args.more && DATA }));
      }),
      enumerate: collections.enumerates,
      zip: collections.zips,
      super: computes(({ run }) =>
        run.stack
          .flatMap(({ self }) => run.read(self))
          .slice(-1)
          .concat(DATA),
      ),
      getattr: action((call) =>
        union(memberOf(call.place, FIRST(call), call.argument(1) ?? DATA, false), call.argument(2) ?? []),
      ),
      setattr: action(
        (call) => void assignMember(call.place, FIRST(call), call.argument(1) ?? DATA, call.argument(2) ?? DATA, false),
      ),
      vars: action((call) => (call.args.values.length > 0 ? collections.alters : basics.slightlyUnclear).apply(call)),
      'globals locals': basics.slightlyUnclear,
      breakpoint: unclear,
      __import__: action((call) => {
        const tops = textsOf(call.argument(0, 'name')).map((name) => name.split('.', 1).join());
        return union(basics.imports.apply(call) ?? [], importModule(call.place, anyOf(tops)));
      }),
      __builtins__: alias('builtins'),
      '__loader__ __spec__': reflects,
      __file__: constant((call) => text(scriptPath(call))),
    },
    '<global>.list <global>.dict <global>.set': { '*': collections.alters },
    'heapq bisect': { '*': collections.alters },
    operator: {
      'setitem delitem iadd iconcat ior': collections.alters,
      'attrgetter methodcaller': computes((call) =>
        (textsOf(call.argument(0)).every(
          (name) => /^[a-z]\w*$/.test(name) && !call.run.dialect.table.isGuarded(`<any>.${name}`),
        )
          ? pure
          : unclear
        ).apply(call),
      ),
    },
    '<global> functools pytest': { 'staticmethod classmethod cache lru_cache fixture': keepsFunction },
    'pytest.mark': { '*': keepsFunction },
    random: { shuffle: collections.alters },
    sys: {
      argv: constant((call) => basics.commandLine(call, [])),
      executable: constant(() => text('python')),
      '_getframe _current_frames meta_path path_hooks': reflects,
    },
    'sys.path': { insert: addsToPath(1), append: addsToPath(0) },
    'sys.modules': {
      '[] get pop': basics.imports,
      'values items copy': reflects,
      '[]= *': pure,
    },
    importlib: { 'import_module __import__': basics.imports, reload: computes(FIRST) },
    'importlib.util': {
      spec_from_file_location: computes((call) =>
        call.claimEach(call.argument(1, 'location'), (path) => script('python', path)),
      ),
    },
    'importlib.machinery': { '*': unclear },
    pkgutil: { resolve_name: unclear },
    gc: { 'get_objects get_referrers get_referents': unclear },
    types: { 'FunctionType CodeType': computes(unclear.apply) },
    shlex: {
      split: computes((call) =>
        textsOf(call.argument(0)).some((line) => /['"\\]/.test(line))
          ? DATA
          : texts.splitWords(call, call.argument(0), /\s+/),
      ),
    },
    textwrap: { dedent: computes((call) => anyOf(textsOf(call.argument(0)).map(dedented))) },
    base64: {
      'b64decode b32decode b16decode b85decode a85decode urlsafe_b64decode standard_b64decode decodebytes': decoder,
    },
    'binascii codecs zlib gzip bz2 lzma': { 'unhexlify a2b_base64 a2b_hex decode decompress': decoder },
    '<text>': {
      'encode decode': texts.same,
      strip: texts.trims,
      split: texts.splits,
      format: texts.formats,
      join: collections.joins(FIRST, ITSELF),
    },
    '<collection>': {
      'append add': collections.adds,
      'extend update': collections.addsAll,
      get: collections.looksUp,
      items: collections.entries(ITSELF, 'both'),
      keys: collections.entries(ITSELF, 'keys'),
      values: collections.entries(ITSELF, 'values'),
      copy: texts.same,
      'index count': measures,
      '*': collections.rearranges,
    },
    '<any>': {
      fromhex: decoder,
      '__setattr__ __setitem__': collections.alters,
      'os _os posix': alias('os'),
      'sys _sys': alias('sys'),
      'shutil _shutil': alias('shutil'),
      subprocess: alias('subprocess'),
      'builtins bltns': alias('builtins'),
      importlib: alias('importlib'),
      [`__globals__ __builtins__ __subclasses__ __import__ __loader__ __self__ __closure__ __getattribute__ f_globals
        f_builtins f_locals load_module`]: reflects,
    },
  };
}

/** A decorator, with or without arguments, that leaves the calling of its function to the code or a test runner. */
const keepsFunction: InlineRule = computes((call) => {
  if (FIRST(call).some(({ kind }) => kind === 'closure')) return FIRST(call);
  pure.apply(call);
  return textsOf(FIRST(call)).some((names) => /tmp_path|tmpdir/.test(names)) ? DATA : reference('functools.cache');
});

function dedented(text: string): string {
  const indents = text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const margin = indents.reduce((least, { length }) => Math.min(least, length), text.length);
  return text.replace(/^[ \t]+/gm, (indent) => indent.slice(margin));
}
