import { attachedText, flag, inert, path, text, values } from '../../../spec/index.ts';

export const DIFF_OPTIONS = {
  [`--no-renames --no-prefix --default-prefix --no-ext-diff --ext-diff --textconv --no-textconv --minimal
  --patience --histogram --indent-heuristic --no-indent-heuristic -w --ignore-all-space -b --ignore-space-change
  --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines -a --text -R -z --exit-code --full-index -D
  --irreversible-delete --find-copies-harder --pickaxe-all --pickaxe-regex --no-color-moved --no-relative -r -t
  -m --root --no-commit-id --no-abbrev --ita-invisible-in-index --ita-visible-in-index --no-diff-merges
  --no-color-moved-ws --no-rename-empty --combined-all-paths`]: inert,
  [`-M --find-renames -C --find-copies -B --break-rewrites --abbrev --relative --color-moved --ignore-submodules
  --submodule -l`]: attachedText,
  [`-S -G --diff-filter --diff-algorithm -I --ignore-matching-lines --src-prefix --dst-prefix --line-prefix --anchored
  --inter-hunk-context --word-diff-regex --color-moved-ws --ws-error-highlight --stat-width --stat-name-width
  --stat-graph-width --stat-count --find-object --rotate-to --skip-to --output-indicator-new --output-indicator-old
  --output-indicator-context`]: text,
  '-p -u --patch --patch-with-stat --patch-with-raw -c --cc --binary -W --function-context --check --remerge-diff':
    flag('patch'),
  '-U --unified --word-diff --color-words --diff-merges': values('patchStyles', attachedText),
  '-s --no-patch --quiet --name-status --numstat --shortstat --summary --compact-summary --raw': flag('summary'),
  '--stat --dirstat -X': values('statistics', attachedText),
  '--name-only': flag('namesOnly'),
  '--output': path('write'),
  '-O': path('use'),
};

export const REVISION_OPTIONS = {
  [`-NUM --all --not --graph --oneline --reverse --merges --no-merges --first-parent --follow --no-follow --topo-order
  --date-order --author-date-order --left-right --left-only --right-only --cherry --cherry-pick --cherry-mark --boundary
  --source --parents --children --abbrev-commit --no-abbrev-commit --no-decorate --relative-date --all-match
  --invert-grep -i --regexp-ignore-case -E --extended-regexp -F --fixed-strings -P --perl-regexp --basic-regexp -g
  --walk-reflogs --reflog --full-history --full-diff --simplify-by-decoration --simplify-merges --dense --sparse
  --show-pulls --show-signature --no-show-signature --no-notes --use-mailmap --mailmap --no-mailmap --merge --do-walk
  --log-size --no-min-parents --no-max-parents --ignore-missing --stdin --count --end-of-options`]: inert,
  [`--pretty --decorate --branches --tags --remotes --no-walk --notes --show-notes --ancestry-path --expand-tabs
  --show-linear-break`]: attachedText,
  [`-n --max-count --skip --since --after --until --before --since-as-filter --author --committer --grep --grep-reflog
  --date --encoding --min-parents --max-parents --glob --exclude --decorate-refs --decorate-refs-exclude`]: text,
  '--format': values('formats', attachedText),
};
