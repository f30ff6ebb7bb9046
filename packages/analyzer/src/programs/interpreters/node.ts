import { javascriptFiles } from '../../paths/node-modules.ts';
import { join } from '../../paths/path.ts';
import {
  attachedText,
  type Call,
  type Claims,
  code,
  exec,
  flag,
  inert,
  inspect,
  many,
  path,
  program,
  read,
  remove,
  runLibrary,
  runProject,
  script,
  text,
  unknown,
  use,
  valued,
  values,
  type Word,
  withText,
} from '../../spec/index.ts';
import { checksSyntax } from '../../spec/source-files.ts';

const preloaded = valued((module) => {
  if (module.text === 'dotenv/config') return use('.env');
  if (/^[./]/.test(module.text)) return script('javascript', module);
  return /^[\w@][\w@./-]*$/.test(module.text) ? runLibrary(module.text) : unknown('code', module);
});

export const node = program('node nodejs tsx ts-node ts-node-esm esno vite-node babel-node jiti', {
  syntax: 'posix',
  options: {
    [`-T --enable-source-maps --esm --expose-gc --files --no-cache --no-deprecation --no-warnings --pending-deprecation
      --preserve-symlinks --swc --test-force-exit --test-only --test-update-snapshots --throw-deprecation --transpile-only
      --watch --watch-preserve-output --experimental-detect-module --experimental-import-meta-resolve
      --experimental-json-modules --experimental-modules --experimental-require-module --experimental-sqlite
      --experimental-strip-types --experimental-test-coverage --experimental-test-module-mocks
      --experimental-transform-types --experimental-vm-modules --no-experimental-* --trace-deprecation --trace-exit
      --trace-gc --trace-uncaught --trace-warnings --cpu-prof --heap-prof --prof`]: inert,
    [`-C -O -P --compiler-options --conditions --disable-warning --dns-result-order --experimental-specifier-resolution
      --input-type --project --test-concurrency --test-name-pattern --test-shard --test-skip-pattern --test-timeout
      --tsconfig --unhandled-rejections --watch-path`]: text,
    '--max-old-space-size --max_old_space_size --stack-size --stack-trace-limit': attachedText,
    '-r --require --import --loader --experimental-loader --test-reporter': preloaded,
    '--test-reporter-destination': valued((word) => !/^std(out|err)$/.test(word.text) && path('write').claims?.(word)),
    '--env-file --env-file-if-exists': path('use'),
    '-e --eval': values('sources'),
    '-p --print': flag('printsResult'),
    '-c --check': flag('onlyParses'),
    '-h -v --version': flag('onlyTells'),
    '--test': flag('tests'),
    '--run': values('tasks'),
  },
  operands: { words: many() },
  effects: ({ words, sources, printsResult, onlyParses, onlyTells, tests, tasks }, call) => {
    const args = [...words];
    const inline = sources.length === 0 && printsResult ? args.splice(0, 1) : sources;
    if (inline.length > 0)
      return inline.map((source) => code('javascript', source, { args: [{ text: '-e' }, ...args] }));
    if (tasks.length > 0) return tasks.map((task) => exec(['npm', 'run', task, '--', ...args]));
    if (onlyParses || onlyTells) return args.slice(0, 1).map(checksSyntax);
    if (tests) return [runProject('node --test'), args.map((file) => testClaims(file))];
    return runFile(call.program === 'tsx' && args[0]?.text === 'watch' ? args.slice(1) : args, call);
  },
  examples: {
    'node -v': [],
    'node -p "require(\'./package.json\').version"': [read('package.json')],
    "node -e 'fs.rmSync(process.argv[1], { recursive: true })' out": [remove('out', { recursive: true })],
    'node --check a.js': [inspect('a.js')],
    'node --import tsx --env-file=ci.conf src/a.ts -x': [
      runLibrary('tsx'),
      use('ci.conf'),
      runProject('a.ts', 'src/a.ts'),
    ],
    'node --test': [runProject('node --test')],
    'node --import data:text/javascript,1 -v': [unknown('code', 'data:text/javascript,1')],
  },
});

function runFile([file, ...args]: readonly Word[], call: Call): Claims {
  if (!file || file.text === '-') return code('javascript', call.stdin, { args: [{ text: '-' }, ...args] });
  if (file.text === 'inspect' || file.text.startsWith('-')) return unknown('operand', file);
  const tool = /(?:^|\/)node_modules\/(?:\.bin\/([\w-]+)$|([\w-]+)\/bin\/)/.exec(file.text);
  const name = tool?.[1] ?? tool?.[2];
  return [
    script('javascript', mainFile(file, call), args),
    name !== undefined && exec([name, ...args], { projectTools: true }),
  ];
}

/** Node also takes a file without its ending, and a package's folder. */
function mainFile(path: Word, call: Call): Word {
  const manifest = call.typeOf(path) === 'directory' ? call.readText(join(path.text, 'package.json')) : undefined;
  const main = /"main"\s*:\s*"([^"]+)"/.exec(manifest ?? '')?.[1];
  const found = javascriptFiles(main ? join(path.text, main) : path.text).find((file) => call.typeOf(file) === 'file');
  return found === undefined ? path : withText(path, found);
}

function testClaims(file: Word): Claims {
  return file.text.startsWith('-') ? unknown('option', file) : script('javascript', file);
}
