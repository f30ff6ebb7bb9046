import { moduleFiles } from '../../paths/python-modules.ts';
import { setOf, TOKEN } from '../../words/word.ts';
import { entryOf } from '../evaluation/frame.ts';
import { claimImport } from '../evaluation/names.ts';
import type { InlineRun } from '../evaluation/run.ts';
import { joinPaths, parentOf, scriptPath, TEMP_FOLDER } from '../rules/paths.ts';
import { type LanguageRules, Table } from '../rules/table.ts';
import { fileModules } from './files.ts';
import { languageModules } from './language.ts';
import { outsideModules } from './outside.ts';
import { parsePython } from './parse.ts';
import { pathMethods } from './path-methods.ts';
import { toolModules } from './tools.ts';

const PURE_MODULES = `__future__ abc argparse array ast base64 binascii bisect builtins bz2 calendar cmath codecs
  collections colorsys contextlib copy csv dataclasses datetime decimal difflib email enum errno fileinput fnmatch fractions
  functools getpass glob graphlib gzip hashlib heapq hmac html io ipaddress itertools json keyword locale lzma math
  mimetypes numbers operator os pathlib platform posixpath pprint queue random re secrets shlex shutil socket sqlite3 ssl
  stat statistics string struct subprocess sys sysconfig tarfile tempfile textwrap threading time tokenize tomllib
  traceback types typing unicodedata urllib uuid warnings weakref zipfile zlib zoneinfo`;
const PURE_BUILT_INS = `all any bin bytearray bytes chr classmethod complex delattr divmod exit hex input max memoryview min
  object oct pow property quit slice staticmethod sum BaseException Ellipsis Exception NotImplemented Warning __name__ __doc__`;

const TEST_FOLDER = `${TEMP_FOLDER}/pytest-${TOKEN}`;

export function python(): LanguageRules {
  const pure = setOf(`${PURE_MODULES} ${PURE_BUILT_INS}`);
  return {
    language: 'python',
    table: new Table(languageModules(), fileModules(), pathMethods(), outsideModules(), toolModules()),
    constructorName: '__init__',
    entriesAreMembers: false,
    providedPaths: { tmp_path: TEST_FOLDER, tmpdir: TEST_FOLDER },
    onlyAsScript: /^if __name__ ?== ?["']__main__["']:.*(\r?\n([ \t].*)?)*/m,
    parse: parsePython,
    pure,
    locateModule,
    locateMember(module, member, run) {
      if (!pure.has(module)) claimModule(module.endsWith('.') ? module + member : `${module}.${member}`, run);
    },
  };
}

function locateModule(name: string, run: InlineRun): string | undefined {
  claimModule(name, run);
  return name.replace(/^\.+/, 'project.');
}

function claimModule(name: string, run: InlineRun): void {
  const file = entryOf(run.moduleFiles, name, () => fileOfModule(name, run) ?? false);
  if (file !== false) claimImport(run, file);
}

/** A file beside the script comes before any installed module of that name. */
function fileOfModule(name: string, run: InlineRun): string | undefined {
  const own = scriptPath({ run });
  const dots = name.search(/[^.]|$/);
  const beside = parentOf(own) + '/..'.repeat(Math.max(0, dots - 1));
  const files = moduleFiles(name.slice(dots), '__init__');
  const findIn = (root: string): string | undefined =>
    files.map((file) => joinPaths([root, file])).find((path) => path !== own && run.call.typeOf(path) === 'file');
  return findIn(beside) ?? (dots > 0 || beside === '.' ? undefined : findIn('.'));
}
