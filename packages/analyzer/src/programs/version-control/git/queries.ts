import { isWithin, parentOf } from '../../../paths/path.ts';
import {
  attachedText,
  type Call,
  changeRepository,
  DEEP,
  flag,
  hasMarker,
  hasUnknown,
  hasWildcard,
  inEveryFolder,
  inert,
  many,
  means,
  onlyTracked,
  path,
  prints,
  printsPaths,
  read,
  type Spec,
  subcommand,
  TRACKED,
  text,
  values,
  type Word,
} from '../../../spec/index.ts';
import {
  looking,
  looks,
  pathsIn,
  printsHash,
  printsNamesOnly,
  printsRefNames,
  REF_FILTERS,
  REF_NAME,
} from './shared.ts';
import { DIFF_OPTIONS, REVISION_OPTIONS } from './view-options.ts';

/** A pathspec without a wildcard or a file's ending may name a file or a folder. */
function matchesOf({ text }: Word): string[] {
  if (hasWildcard(text) || /\w\.\w+$/.test(text)) return [inEveryFolder(text)];
  return /(^|\/)\.{0,2}$/.test(text) ? [`${text}/${DEEP}`] : [text, `${text}/${DEEP}`];
}

const lsFiles = subcommand({
  options: {
    [`-c --cached -d --deleted -m --modified -i --ignored -z --directory --no-empty-directory
    --exclude-standard --error-unmatch --full-name --recurse-submodules --deduplicate --sparse`]: inert,
    '-o --others -k --killed': flag('untracked'),
    '-s --stage -u --unmerged -t -v -f --eol --debug': flag('detailed'),
    '--abbrev': attachedText,
    '-x --exclude --exclude-per-directory --with-tree': text,
    '--format': values('formats'),
    '-X --exclude-from': path('use'),
  },
  operands: { pathspecs: many() },
  effects: ({ pathspecs, untracked, detailed, formats }) => {
    const listed = pathsIn(pathspecs).flatMap(matchesOf);
    const paths = listed.length > 0 ? listed : [DEEP];
    return [looks, !detailed && formats.length === 0 && printsPaths(untracked ? paths : paths.map(onlyTracked))];
  },
  examples: {
    'git ls-files | xargs cat': [looks, read(DEEP + TRACKED)],
    'git ls-files -o | xargs cat': [looks, read(DEEP)],
  },
});

const revParse = subcommand({
  options: {
    [`--verify --symbolic --is-inside-work-tree --is-inside-git-dir --is-bare-repository --is-shallow-repository
    --show-object-format --show-ref-format --all --revs-only --end-of-options`]: inert,
    '--short --branches --tags --remotes': attachedText,
    '--abbrev-ref --symbolic-full-name': values('names', attachedText),
    '--show-toplevel': flag('top'),
    '--git-dir --git-common-dir --absolute-git-dir': flag('gitFolder'),
    '--show-prefix --show-cdup --show-superproject-working-tree --local-env-vars': flag('other'),
    '--git-path --resolve-git-dir --default': values('others'),
    '--path-format': text,
  },
  operands: { words: many() },
  effects: ({ words, names, top, gitFolder, other, others }, call) => {
    // Words that are not revisions are echoed back.
    if (other || others.length > 0 || words.some(({ text }) => text.startsWith('-') || hasUnknown(text))) return looks;
    if (!top && !gitFolder) return [looks, names.length > 0 ? prints(`${REF_NAME}\n`) : printsHash];
    const root = repositoryRoot(call);
    return [looks, root !== undefined && top !== gitFolder && prints(top ? `${root}\n` : `${root}/.git\n`)];
  },
  examples: { 'cat "$(git rev-parse --show-toplevel)/a.txt"': [looks, read('a.txt')] },
});

/** The nearest folder with a `.git`. With no Facts, a workspace is taken to be one repository. */
function repositoryRoot({ cwd, context: { workspace }, typeOf }: Call): string | undefined {
  if (workspace === undefined || hasMarker(cwd)) return undefined;
  for (let folder = cwd; isWithin(folder, workspace); folder = parentOf(folder)) {
    const type = typeOf(`${folder}/.git`);
    if (folder === workspace) return type === 'missing' ? undefined : folder;
    if (type === 'directory' || type === 'file') return folder;
  }
  return undefined;
}

const forEachRef = subcommand({
  options: {
    ...REF_FILTERS,
    '--count --points-at --exclude --contains --no-contains --merged --no-merged': text,
    '--format': values('formats'),
  },
  operands: { patterns: many() },
  effects: ({ formats }) => [looks, printsNamesOnly(formats)],
});

/** Subcommands that print names, hashes and counts. */
export const QUERIES: Readonly<Record<string, Spec>> = {
  'ls-files': lsFiles,
  'rev-parse': revParse,
  'for-each-ref': forEachRef,
  status: {
    ...looking({
      [`-s --short -b --branch --long -z --show-stash --ahead-behind --no-ahead-behind --renames --no-renames
      --no-column --null`]: inert,
      '-u --untracked-files --porcelain --ignored --ignore-submodules --column --find-renames': attachedText,
    }),
    harmlessOptions: true,
  },
  'rev-list': looking(
    { ...REVISION_OPTIONS, '--objects --timestamp --disk-usage --no-commit-header': inert },
    printsHash,
  ),
  shortlog: looking({
    ...REVISION_OPTIONS,
    '-n --numbered -s --summary -e --email -c': inert,
    '-w --group': attachedText,
  }),
  'range-diff': looking({
    ...DIFF_OPTIONS,
    '--no-dual-color --left-only --right-only': inert,
    '--creation-factor': text,
  }),
  'merge-base': looking({ '-a --all --is-ancestor --fork-point --octopus --independent': inert }, printsHash),
  describe: looking(
    {
      '--tags --all --always --long --contains --exact-match --first-parent': inert,
      '--abbrev --dirty --broken': attachedText,
      '--match --exclude --candidates': text,
    },
    printsRefNames,
  ),
  'ls-tree': looking({
    '-r -d -t -l --long -z --name-only --name-status --object-only --full-name --full-tree': inert,
    '--abbrev': attachedText,
    '--format': text,
  }),
  'show-ref': looking({
    '--head --heads --branches --tags -d --dereference --verify --exists': inert,
    '-s --hash --abbrev': attachedText,
  }),
  'show-branch': looking({
    '-a --all -r --remotes --current --list --topics --sha1-name': inert,
    '--more': attachedText,
  }),
  'name-rev': looking({ '--name-only --tags --all --always --no-undefined --annotate-stdin': inert, '--refs': text }),
  'check-ignore check-attr check-mailmap': looking({
    '-n --non-matching --no-index --stdin -z -a --all --cached': inert,
  }),
  'check-ref-format': looking({ '--branch --normalize --allow-onelevel --refspec-pattern': inert }),
  'count-objects': looking({ '-H --human-readable': inert }),
  'verify-commit verify-tag verify-pack': looking({ '--raw -s --stat-only': inert }),
  fsck: looking({
    '--full --strict --unreachable --dangling --no-dangling --no-reflogs --connectivity-only --name-objects': inert,
    '--lost-found': means(changeRepository()),
  }),
  'cherry var version patch-id stripspace show-index': looking({ '--stable --build-options -s': inert }),
  'interpret-trailers': subcommand({
    options: { '--parse --only-trailers --only-input --unfold --no-divider': inert },
    operands: { files: many(path('read')) },
  }),
  rerere: subcommand({ subcommands: { 'status diff remaining': looking() } }),
  help: looking({ '-a --all -g --guides -c --config -m --man': inert }),
};
