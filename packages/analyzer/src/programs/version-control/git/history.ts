import {
  attached,
  attachedText,
  code,
  flag,
  inert,
  many,
  type Options,
  path,
  pathOrStdin,
  read,
  type Spec,
  search,
  subcommand,
  text,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { seeksTokens } from '../../../spec/token-shapes.ts';
import { counting } from '../../text/searching.ts';
import { exposes, looks, printsCommitted, printsHash, trackedPaths } from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

interface HistoryOptions {
  readonly patch: boolean;
  readonly patchStyles: readonly Word[];
  readonly summary: boolean;
  readonly statistics: readonly Word[];
  readonly namesOnly: boolean;
}

const asksForPatch = ({ patch, patchStyles }: HistoryOptions): boolean => patch || patchStyles.length > 0;
const showsContent = (view: HistoryOptions): boolean =>
  asksForPatch(view) || !(view.summary || view.namesOnly || view.statistics.length > 0);
const namesHashOnly = (formats: readonly Word[]): boolean => /^%([Hh]|[ac]t)$/.test(formats.at(-1)?.text ?? '');

const diff = subcommand({
  options: {
    ...DIFF_OPTIONS,
    '--cached --staged --merge-base --base --ours --theirs -0 -1 -2 -3 --stdin': inert,
    '--no-index': flag('anyFiles'),
    '-R': flag('reverses'),
  },
  operands: { words: many() },
  effects: ({ words, anyFiles, reverses, ...view }, call) => {
    // A path outside the repository turns on `--no-index` by itself.
    const comparesFiles = anyFiles || words.some(({ text }) => /^(\/|~|\.\.\/)/.test(text));
    const shown = comparesFiles ? words.map((word) => read(word, { recursive: true })) : exposes(words);
    return [
      looks,
      showsContent(view) && shown,
      view.namesOnly && !comparesFiles && trackedPaths,
      reverses && printsCommitted(call.cwd),
    ];
  },
  examples: {
    'git diff main...HEAD -- src': [looks],
    'git diff --stat .env': [looks],
    'git diff HEAD~1 -- .env': [looks, read('.env')],
    'git diff --no-index /dev/null /etc/hosts': [looks, read('/etc/hosts', { recursive: true })],
    'git diff --output=/etc/motd': [looks, write('/etc/motd')],
  },
});

const log = subcommand({
  options: { ...DIFF_OPTIONS, ...REVISION_OPTIONS, '-L': values('ranges'), '-S -G': values('sought') },
  operands: { words: many() },
  effects: ({ words, ranges, formats, sought, ...view }) => [
    looks,
    asksForPatch(view)
      ? [exposes(words), sought.map(seeksTokens)]
      : namesHashOnly(formats) && !view.namesOnly && printsHash,
    exposes(ranges.map((range) => withText(range, range.text.slice(range.text.lastIndexOf(':') + 1)))),
  ],
  examples: { 'git log --oneline -5 -- .env': [looks], 'git log -p --all -- .env': [looks, read('.env')] },
});

/** The part of a stash that holds untracked files, and with `--all` an ignored `.env`. */
const STASHED_UNTRACKED = /^stash.*\^3$/;

const showObjects = subcommand({
  options: { ...DIFF_OPTIONS, ...REVISION_OPTIONS },
  operands: { words: many() },
  // A file named as `revision:path` is printed whatever the options say.
  effects: ({ words, ...view }) => [
    looks,
    exposes(words.filter(({ text }) => showsContent(view) || /.:|^:/.test(text))),
    showsContent(view) && words.map((word) => STASHED_UNTRACKED.test(word.text) && unknown('operand', word)),
  ],
  examples: { 'git show HEAD:src/a.ts': [looks], 'git show --stat HEAD:.env': [looks, read('.env')] },
});

const grep = subcommand({
  options: {
    [`-NUM -n --line-number -i --ignore-case -w --word-regexp -h -H -I -a --text -E --extended-regexp -F
    --fixed-strings -G --basic-regexp -P --perl-regexp -o --only-matching -p --show-function -W --function-context -z
    --null --cached --full-name --heading --break --column --and --or --not --all-match -r --recursive --no-recursive
    --recurse-submodules --exclude-standard --textconv --no-textconv`]: inert,
    '-A -B -C --after-context --before-context --context -m --max-count --max-depth --threads': text,
    '-l --files-with-matches --name-only -L --files-without-match': flag('namesOnly'),
    '-c --count -q --quiet': flag('counts'),
    '--no-index --untracked --no-exclude-standard': flag('anyFiles'),
    '-v --invert-match': flag('inverts'),
    '-e': values('patterns'),
    '-f': path('use'),
    '-O --open-files-in-pager': attached(valued((pager) => [unknown('option', '-O'), code('sh', pager)])),
  },
  operands: { words: many() },
  effects: ({ words, patterns: given, namesOnly, counts, anyFiles, inverts }) => {
    const [patterns, paths] = given.length > 0 ? [given, words] : [words.slice(0, 1), words.slice(1)];
    if (namesOnly || counts)
      return [
        looks,
        anyFiles && search('.', { recursive: true, query: counting({ patterns }) }),
        namesOnly && trackedPaths,
      ];
    // Only what the index lists is searched, which leaves an ignored `.env` out.
    return [
      search(anyFiles ? '.' : '.git/index', {
        recursive: true,
        query: { patterns, inverts, onlyTracked: !anyFiles && paths.length === 0 },
      }),
      exposes(paths),
      patterns.map(seeksTokens),
    ];
  },
  examples: { 'git grep -l TODO': [looks] },
});

function showingFiles(options: Options): Spec {
  return subcommand({ options, operands: { words: many() }, effects: ({ words }) => [looks, exposes(words)] });
}

/** Subcommands that can show what files hold. */
export const HISTORY: Readonly<Record<string, Spec>> = {
  'diff diff-tree diff-index diff-files': diff,
  'log whatchanged': log,
  show: showObjects,
  grep,
  'blame annotate': showingFiles({
    [`-b -c -e --show-email -f --show-name -l -n --show-number -p --porcelain --line-porcelain -s -t -w --root
    --incremental --first-parent --show-stats --color-lines --color-by-age --minimal`]: inert,
    '-M -C --abbrev': attachedText,
    '-L --date --since --ignore-rev --reverse --encoding': text,
    '--ignore-revs-file -S': path('use'),
    '--contents': pathOrStdin('read'),
  }),
  'cat-file': showingFiles({
    '-p -t -s -e -z --textconv --filters --batch-all-objects --buffer --unordered --follow-symlinks': inert,
    '--batch --batch-check': attachedText,
  }),
};
