import {
  ANY,
  attachedText,
  type Claims,
  changeRepository,
  code,
  DEEP,
  discard,
  globText,
  hook,
  inert,
  inspect,
  many,
  type Options,
  passes,
  prints,
  printsPaths,
  type Spec,
  subcommand,
  TOKEN,
  TRACKED,
  text,
  toWord,
  unknown,
  valued,
  type Word,
  withText,
} from '../../../spec/index.ts';

/** A branch or tag name that git printed. It never starts with a dash. */
export const REF_NAME = TOKEN + DEEP;
export const printsHash = prints(`${TOKEN}\n`);
export const printsRefNames = prints({ text: `${REF_NAME}\n`, partial: true });
export const printsNamesOnly = (formats: readonly Word[]): Claims =>
  /^%\(refname(:short)?\)$/.test(formats.at(-1)?.text ?? '') && printsRefNames;
export const trackedPaths = printsPaths([DEEP + TRACKED]);
/** The target of a push that names none. */
export const DEFAULT_REMOTE = '';

export const looks = inspect('.');
export const changes = changeRepository();

/** A subcommand that only looks at the repository. */
export function looking(options: Options = {}, output?: Claims): Spec {
  return subcommand({ options, operands: { words: many() }, effects: () => [looks, output] });
}

/** A subcommand that changes the repository and loses nothing. */
export function changing(options: Options = {}, also?: Claims): Spec {
  return subcommand({ options, operands: { words: many() }, effects: () => [also, changes] });
}

export const hooks = (names: string): Claims => names.split(' ').map(hook);

/** An option whose value git hands to the shell. */
export const shellCommand = valued((command) => code('sh', command));

const EXCLUDED = /^:(\/?[!^]|\([^)]*exclude)/;

/** The paths that pathspecs select. Git matches wildcards itself, at any depth. */
export function pathsIn(pathspecs: readonly Word[]): Word[] {
  const included = pathspecs.filter((pathspec) => !EXCLUDED.test(pathspec.text));
  if (included.length === 0 && pathspecs.length > 0) return [toWord('.')];
  return included.map((pathspec) => {
    const path = pathspec.text.replace(/^:(\([^)]*\)|\/)?/, '');
    return withText(pathspec, path === '' ? '.' : globText(path));
  });
}

/** Throws away work in what the pathspecs select. */
export function discardIn(
  loses: 'edits' | 'untracked' | 'ignored',
  pathspecs: readonly Word[],
  spares?: 'repositories',
): Claims {
  // Magic such as `:/` or `:(icase)` reaches further than its path says.
  if (pathspecs.some(({ text }) => text.startsWith(':'))) return discard(loses);
  return pathspecs.map((pathspec) => {
    const wildcardAt = pathspec.text.search(/[*?[\\]/);
    if (wildcardAt < 0) return discard(loses, pathspec, spares);
    const folder = pathspec.text.slice(0, pathspec.text.lastIndexOf('/', wildcardAt) + 1);
    return discard(loses, withText(pathspec, folder || '.'), spares);
  });
}

/** Shows or stores the content of these paths, or of the `path` in `revision:path`. Only a secret among them counts. */
export function exposes(words: readonly Word[]): Claims {
  if (words.length === 0) return undefined;
  const paths = pathsIn(words.map((word) => withText(word, word.text.replace(/^([^:]+|:\d):(?=.)/, ''))));
  return passes(paths.map((path) => withText(path, /^[/~]/.test(path.text) ? path.text : `./${path.text}`)));
}

export const COMMIT_OPTIONS: Options = {
  '-s --signoff --no-signoff -e --edit --no-edit --no-gpg-sign --allow-empty --allow-empty-message': inert,
  '-S --gpg-sign': attachedText,
  '--cleanup': text,
};

const BUILT_IN_STRATEGY = /^(ort|recursive|resolve|octopus|ours|subtree)$/;

/** Any other name is a program, `git-merge-NAME`. */
export const mergeStrategy = valued((name) => !BUILT_IN_STRATEGY.test(name.text) && unknown('operand', name));

export const MERGE_OPTIONS: Options = {
  [`--ff --no-ff --ff-only --commit --no-commit --squash --no-squash --stat -n --no-stat --summary --no-log
  --autostash --no-autostash --allow-unrelated-histories --verify --no-verify --verify-signatures
  --no-verify-signatures --rerere-autoupdate --no-rerere-autoupdate --signoff --no-signoff -e --edit --no-edit
  --no-gpg-sign --overwrite-ignore --no-overwrite-ignore`]: inert,
  '-S --gpg-sign --log': attachedText,
  '-X --strategy-option --cleanup': text,
  '-s --strategy': mergeStrategy,
};

export const REF_FILTERS: Options = {
  '-i --ignore-case --omit-empty --no-column --no-abbrev': inert,
  '--column --abbrev': attachedText,
  '--sort --format': text,
};

export const printsCommitted = (folder: string): Claims => prints({ text: ANY, taint: { committed: folder } });
