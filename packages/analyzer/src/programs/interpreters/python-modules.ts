import { moduleFiles } from '../../paths/python-modules.ts';
import {
  type Call,
  type Claims,
  code,
  create,
  decodes,
  directory,
  exec,
  flag,
  hasMarker,
  inert,
  many,
  mayRun,
  network,
  optional,
  passes,
  path,
  pathOrStdin,
  read,
  remove,
  runProject,
  type Spec,
  script,
  setOf,
  subcommand,
  text,
  unknown,
  unpack,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { parseArguments } from '../../spec/parse-arguments.ts';
import { checksSyntax, compilesPython } from '../../spec/source-files.ts';
import { taintOf } from '../../words/taint.ts';
import { subcommandClaims, taskNameClaims } from '../../words/task-names.ts';
import { PYTHON } from '../toolchains/python/index.ts';
import { runPythonTargets } from '../toolchains/python/testing.ts';

/** They open files, connections or a prompt in ways that are not described here. */
const OTHER_STANDARD_MODULES = setOf(`asyncio code ensurepip ftplib gzip idlelib imaplib pickle poplib pty runpy smtpd
  smtplib sqlite3 telnetlib trace webbrowser zipapp`);
const PROGRAM_NAMES: Readonly<Record<string, string>> = { awscli: 'aws', 'azure.cli': 'az', httpie: 'http' };

const runsScript = (options: Spec['options']): Spec =>
  subcommand({
    syntax: 'posix',
    options: { ...options, '-m': flag('isModule') },
    operands: { words: many() },
    effects: ({ words, isModule }) => exec(['python', ...(isModule ? ['-m'] : []), ...words]),
  });

const archive = subcommand({
  options: {
    '-v --verbose': inert,
    '-l -t --list --test': path('read'),
    '-c --create': values('made'),
    '-e --extract': values('opened'),
  },
  operands: { paths: many() },
  effects: ({ made, opened, paths }) => [
    made.map((file) => [write(file), paths.map((each) => read(each, { recursive: true }))]),
    opened.map((file) => [read(file), unpack(paths[0] ?? '.')]),
  ],
});

const STANDARD_MODULES: Readonly<Record<string, Spec>> = {
  'json.tool json': subcommand({
    options: { '--compact --json-lines --no-ensure-ascii --no-indent --sort-keys --tab': inert, '--indent': text },
    operands: { input: optional(pathOrStdin('read')), output: optional(path('write')) },
  }),
  'py_compile compileall': subcommand({
    options: { '-b -f -l -q --quiet': inert, '-j -x': text },
    operands: { paths: many(valued(compilesPython)) },
    effects: ({ paths }) => paths.length === 0 && unknown('operand', 'every folder on sys.path'),
  }),
  tabnanny: subcommand({ options: { '-q -v': inert }, operands: { paths: many(valued(checksSyntax)) } }),
  'ast dis tokenize pickletools': subcommand({ options: { '-a -e': inert }, operands: { files: many(path('read')) } }),
  'calendar platform site sysconfig this uuid': subcommand({
    options: { '--terse --user-base --user-site': inert },
    operands: { words: many() },
  }),
  base64: subcommand({
    options: { '-e': inert, '-d -u': flag('isDecoding') },
    operands: { file: optional(pathOrStdin('read')) },
    effects: ({ isDecoding }) => isDecoding && decodes(),
  }),
  venv: subcommand({
    options: {
      '--copies --symlinks --system-site-packages --upgrade --without-pip': inert,
      '--prompt': text,
      '--clear': flag('clears'),
    },
    operands: { folders: many() },
    effects: ({ folders, clears }) =>
      folders.map((folder) => [clears && remove(folder, { recursive: true }), create(folder, { folder: 'any' })]),
  }),
  'http.server SimpleHTTPServer': subcommand({
    options: { '-b --bind': values('addresses'), '-d --directory': directory, '-p --protocol': text },
    operands: { port: optional() },
    effects: ({ addresses }) => [
      read('.', { recursive: true }),
      network(/^(127\.0\.0\.1|localhost|::1)$/.test(addresses.at(-1)?.text ?? '') ? 'loopback' : '*', 'listen'),
    ],
  }),
  'unittest doctest': subcommand({
    options: {
      '-b -c -f -q -v --buffer --catch --failfast --locals --quiet --verbose': inert,
      '-k -o -p --durations --pattern': text,
      '-s -t --start-directory --top-level-directory': values('folders'),
    },
    operands: { targets: many() },
    effects: ({ targets, folders }, call) => [
      runPythonTargets([...targets, ...folders], call),
      targets.map((target) => sourceOf(target, [], call)),
    ],
  }),
  timeit: subcommand({
    options: { '-p -v': inert, '-n -r -u --number --repeat --unit': text, '-s --setup': values('setup') },
    operands: { lines: many() },
    effects: ({ setup, lines }) => {
      const all = [...setup, ...lines];
      return code('python', { text: all.map((line) => line.text).join('\n'), taint: taintOf(all) });
    },
  }),
  'cProfile profile': runsScript({ '-o --outfile': path('write'), '-s --sort': text }),
  pdb: runsScript({}),
  pydoc: subcommand({ operands: { names: many() }, effects: (_, call) => runProject(call.name) }),
  'zipfile tarfile': archive,
};

/** `python -m NAME`. */
export function runModule(module: Word, args: readonly Word[], call: Call): Claims {
  const name = module.text.replace(/\.__main__$/, '');
  if (hasMarker(name)) return [unknown('word', module), mayRun(args)];
  const spec = Object.entries(STANDARD_MODULES).find(([names]) => names.split(' ').includes(name))?.[1];
  if (spec) {
    const { claims, effects } = parseArguments(spec, args);
    return [claims, effects?.(call), name === 'pdb' && code('other', call.stdin)];
  }
  if (OTHER_STANDARD_MODULES.has(name)) return [unknown('program', `python -m ${name}`), mayRun(args)];
  if (PYTHON.some(({ names }) => names.includes(name))) return exec([name, ...args]);
  const asProgram = withText(module, (Object.hasOwn(PROGRAM_NAMES, name) && PROGRAM_NAMES[name]) || name);
  return [
    runProject(`python -m ${name}`),
    sourceOf(module, args, call),
    passes(args),
    subcommandClaims(name, args),
    args.slice(0, 1).map((verb) => /^[a-z-]+$/.test(verb.text) && taskNameClaims(verb)),
    mayRun([asProgram, ...args]),
  ];
}

function sourceOf(module: Word, args: readonly Word[], call: Call): Claims {
  const file = moduleFiles(module.text, '__main__').find((each) => call.typeOf(each) === 'file');
  return file !== undefined && script('python', withText(module, file), args);
}
