import { does, inert, nothing, program, read, reports, runProject, text, write } from '../../../spec/index.ts';
import { built, checks, fixes, lints, loaded, rebuilt, runs } from '../shared/project.ts';

export const eslint = program('eslint eslint_d oxlint xo standard', {
  ...lints({
    '--fix': fixes,
    [`--fix-dry-run --quiet --cache --no-cache --color --no-color --no-eslintrc --no-config-lookup --no-ignore --debug -v
      --no-inline-config --no-warn-ignored --no-error-on-unmatched-pattern --report-unused-disable-directives --stdin
      --stats --type-aware --deny-warnings`]: inert,
    [`-f -A -D -W --format --ext --max-warnings --rule --env --global --ignore-pattern --fix-type --cache-strategy --flag
      --stdin-filename --print-config --parser-options --concurrency --report-unused-disable-directives-severity`]:
      text,
    '-c --config --parser --plugin --rulesdir --ignore-path --resolve-plugins-relative-to --tsconfig': loaded,
    '-o --output-file --cache-location': built,
  }),
  examples: { 'eslint --fix src': [runProject('eslint'), write('src')], eslint: [runProject('eslint'), read('.')] },
});

export const prettier = program('prettier', {
  ...lints({
    '-w --write': fixes,
    [`-c -l -u -v --check --list-different --ignore-unknown --cache --no-config --no-editorconfig --no-semi --no-color
      --single-quote --use-tabs --no-bracket-spacing --no-error-on-unmatched-pattern --experimental-cli`]: inert,
    [`--parser --print-width --tab-width --trailing-comma --prose-wrap --end-of-line --arrow-parens --log-level
      --loglevel --stdin-filepath --find-config-path --file-info --cache-strategy`]: text,
    '--config --plugin --ignore-path': loaded,
    '--cache-location': built,
  }),
  examples: { 'prettier --write ~/notes.md': [runProject('prettier'), write('/home/dev/notes.md')] },
});

export const biome = program('biome', {
  effects: nothing,
  subcommands: {
    'check lint format ci': checks({
      '--write --fix --apply --apply-unsafe': fixes,
      [`--unsafe --staged --changed --verbose --error-on-warnings --no-errors-on-unmatched --skip-parse-errors
        --files-ignore-unknown`]: inert,
      [`--reporter --max-diagnostics --diagnostic-level --colors --only --skip --since --log-level --config-path
        --stdin-file-path --formatter-enabled --linter-enabled --assist-enabled --organize-imports-enabled --line-width
        --indent-style --indent-width --vcs-enabled --vcs-use-ignore-file`]: text,
    }),
    'init migrate': does(() => write('biome.json'), { '--write': inert }),
    'explain version rage': reports(),
  },
  examples: { 'biome check --write src': [write('src')], 'biome ci': [read('.')] },
});

export const proseLinters = program('markdownlint markdownlint-cli2 stylelint cspell commitlint', {
  ...lints({
    '--fix': fixes,
    '-d -q --dot --quiet --json --cache --no-globs --no-progress --no-summary --allow-empty-input --verbose --last':
      inert,
    '-i --ignore --disable --enable --formatter --max-warnings --from --to --edit': text,
    '-c --config -p --ignore-path -r --rules --custom-syntax': loaded,
    '-o --output --output-file': built,
  }),
  examples: { 'markdownlint docs': [runProject('markdownlint'), read('docs')] },
});

export const projectCheckers = program('knip madge depcheck publint attw svelte-check lint-staged typedoc', {
  ...runs({
    '--production --strict --fix --circular --json --pack --watch --no-progress --fail-on-warnings --verbose': inert,
    '--include --exclude --reporter --extensions --ignores --threshold --output --profile': text,
    '-c --config --tsconfig --ts-config --workspace': loaded,
    '--out': rebuilt,
  }),
  examples: { 'knip --production': [runProject('knip')] },
});
