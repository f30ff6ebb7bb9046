import { emptiesByMistake } from '../../claims.ts';
import { isPlainIdiom, type OneLinerLanguage } from '../../languages/idioms.ts';
import { baseName } from '../../paths/path.ts';
import { erasesEveryLine } from '../../spec/bulk.ts';
import {
  attached,
  attachedText,
  type Call,
  type Claims,
  code,
  exec,
  flag,
  hasWildcard,
  inert,
  inspect,
  many,
  network,
  program,
  read,
  remove,
  runProject,
  script,
  setOf,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { checksSyntax } from '../../spec/source-files.ts';
import { taintOf } from '../../words/taint.ts';
import { hasUnknown, joined } from '../../words/word.ts';
import { editInPlace } from './sed.ts';

const PURE_MODULES = setOf('strict warnings utf8 POSIX List::Util Data::Dumper JSON JSON::PP json yaml date time set');
const PRINTS = /\b(printf?|say|puts|pp?)\b/;
const HAS_OWN_SPEC = /^(artisan|console|rails|rake|bundle|composer(\.phar)?|phpunit|rspec)$/;

const loadsModule = valued((module) => {
  if (PURE_MODULES.has(module.text)) return undefined;
  return /^[\w:/-]+(=[\w,]+)?$/.test(module.text) ? unknown('code', module) : code('other', module);
});
const searchedForCode = valued((folder) => runProject('-I', folder));

const LINE_OPTIONS = {
  '-NUM -a -l -n -w': inert,
  '-p': flag('printsLines'),
  '-e': values('sources'),
  '-i': values('suffixes', attachedText),
  '-I': searchedForCode,
  '-F': attached(valued((pattern) => /^["'/].|[{$@]./.test(pattern.text) && unknown('code', pattern))),
  '-v -V --version': flag('onlyTells'),
} as const;

export const perl = program('perl perl5*', {
  syntax: 'posix',
  options: {
    ...LINE_OPTIONS,
    '-c -g -t -T -W -X': inert,
    '-C': attachedText,
    '-E': values('sources'),
    '-M -m': attached(loadsModule),
  },
  operands: { words: many() },
  effects: (args, call) => runLines('perl', args, call),
  examples: {
    "perl -0pi.bak -e 's/(a+)\\n/${1}b/gs; s{x}{y}' a.ts": [write('a.ts'), write('a.ts.bak')],
    "perl -lane 'print $F[0] if /system/ && $. > 2' a": [read('a')],
    'perl -e \'system("rm a")\'': [unknown('code', 'system("rm a")'), remove('a')],
    "perl -pe 's/a/b/ee'": [unknown('code', 's/a/b/ee')],
    "perl -pe 1 'rm a|'": [remove('a')],
    'perl build.pl': [runProject('build.pl', 'build.pl')],
  },
});

export const ruby = program('ruby jruby', {
  syntax: 'posix',
  options: { ...LINE_OPTIONS, '--yjit': inert, '-W': attachedText, '-r': loadsModule, '-c': flag('onlyParses') },
  operands: { words: many() },
  effects: (args, call) => (args.onlyParses ? args.words.map(checksSyntax) : runLines('ruby', args, call)),
  examples: {
    "ruby -ne 'puts $_.upcase if /x/' a": [read('a')],
    'ruby -e \'FileUtils.rm_rf("/a")\'': [unknown('code', 'FileUtils.rm_rf("/a")'), remove('/a', { recursive: true })],
  },
});

export const php = program('php php7* php8*', {
  syntax: 'posix',
  options: {
    '-n -q -f': inert,
    '-d': valued(
      (setting) =>
        !/^(memory_limit|error_reporting|display_errors|xdebug\.mode)=/.test(setting.text) &&
        unknown('option', setting),
    ),
    '-r': values('sources'),
    '-l': flag('onlyParses'),
    '-m -v --ini --version': flag('onlyTells'),
    '-S': values('addresses'),
    '-t': valued((folder) => runProject('php -S', folder)),
  },
  operands: { words: many() },
  effects: ({ words, sources, onlyParses, onlyTells, addresses }, call) => {
    if (addresses.length === 0 && sources.length === 0 && onlyParses) return words.map(checksSyntax);
    if (addresses.length === 0) return sources.length > 0 ? inline('php', sources) : runFile(words, onlyTells, call);
    const isLocal = addresses.every((address) => /^(localhost|127\.0\.0\.1):/.test(address.text));
    return [
      runProject('php -S'),
      words.map((file) => script('other', file)),
      network(isLocal ? 'loopback' : '*', 'listen'),
    ];
  },
  examples: { "php -r 'echo PHP_VERSION;'": [], 'php -l a.php': [inspect('a.php')] },
});

export const otherInterpreters = program('lua lua5* luajit Rscript julia tclsh', {
  syntax: 'posix',
  options: {
    '--vanilla --no-save': inert,
    '--project': attachedText,
    '-e': values('sources'),
    '-v --version': flag('onlyTells'),
  },
  operands: { words: many() },
  effects: ({ words, sources, onlyTells }, call) =>
    sources.length > 0
      ? [sources.map((source) => code('other', source)), words[0] && script('other', words[0])]
      : runFile(words, onlyTells, call),
  examples: {
    'lua -e \'os.execute("rm a")\'': [unknown('code', 'os.execute("rm a")'), remove('a')],
    'Rscript plot.R': [runProject('plot.R', 'plot.R')],
  },
});

interface LineArguments {
  readonly words: readonly Word[];
  readonly sources: readonly Word[];
  readonly suffixes: readonly Word[];
  readonly onlyTells: boolean;
  readonly printsLines: boolean;
}

function runLines(
  language: OneLinerLanguage,
  { words, sources, suffixes, onlyTells, printsLines }: LineArguments,
  call: Call,
): Claims {
  const suffix = suffixes.at(-1);
  const open = (file: Word): Claims => {
    // Perl opens its operands in the way that also starts commands and writes files.
    if (/^\s*\||\|\s*$/.test(file.text)) return code('sh', withText(file, file.text.replace(/^\s*\||\|\s*$/, '')));
    if (/^[\s<>+]|\s$/.test(file.text)) return unknown('operand', file);
    return (
      file.text !== '-' &&
      (suffix ? editInPlace(file, suffix, !printsLines && /\bprint\s+if\b/.test(joined(sources).text)) : read(file))
    );
  };
  if (sources.length > 0) {
    const { text } = joined(sources);
    const keepsNothing = suffix?.text === '' && (printsLines ? erasesEveryLine(text) : !PRINTS.test(text));
    return [
      inline(language, sources),
      words.map(open),
      keepsNothing && words.map((file) => emptiesByMistake(file, 'no-output')),
    ];
  }
  return [runFile(words, onlyTells, call), suffix && words.slice(1).map(open)];
}

function inline(language: OneLinerLanguage, sources: readonly Word[]): Claims {
  const source = { text: sources.map((each) => each.text).join('\n'), taint: taintOf(sources) };
  const isKnown = !hasUnknown(source.text) && !hasWildcard(source.text);
  return !(isKnown && isPlainIdiom(source.text, language)) && code('other', source);
}

function runFile([file, ...args]: readonly Word[], onlyTells: boolean, call: Call): Claims {
  if (!file || file.text === '-') return !(onlyTells && !file) && code('other', call.stdin);
  const name = baseName(file.text);
  return [script('other', file, args), HAS_OWN_SPEC.test(name) && exec([name, ...args])];
}
