import { attachedText, inert, program, read, text, write } from '../../../spec/index.ts';
import { checks, fixes, formats, onlyChecks } from '../shared/project.ts';

export const black = program('black blue', {
  ...formats({
    '--check --diff': onlyChecks,
    [`-C -S -q -v -x --skip-string-normalization --skip-magic-trailing-comma --quiet --verbose --fast --safe --preview
      --color --no-color --pyi --ipynb --no-cache`]: inert,
    [`-l -t -W --line-length --target-version --workers --include --exclude --extend-exclude --force-exclude
      --line-ranges --stdin-filename --required-version --config`]: text,
  }),
  examples: { 'black -l 100 src': [write('src')], 'black --check .': [read('.')] },
});

export const isort = program('isort', {
  ...formats({
    '-c --check --check-only --diff --df -d --stdout --show-config --show-files': onlyChecks,
    '-q -v -rc --quiet --verbose --atomic --color --recursive --gitignore --skip-gitignore --filter-files': inert,
    '-l -m -p -s -w -j --profile --line-length --multi-line --project --skip --skip-glob --settings-path --sp': text,
  }),
  examples: { 'isort --profile black --check-only src': [read('src')] },
});

export const inPlaceFormatters = program('autopep8 autoflake yapf docformatter', {
  ...checks({
    '-i --in-place': fixes,
    [`-a -c -d -p -r -v --aggressive --check --diff --parallel --recursive --verbose --remove-all-unused-imports
      --remove-unused-variables --ignore-init-module-imports`]: inert,
    '--max-line-length --select --ignore --exclude --style': text,
  }),
  examples: { 'autopep8 -ia a.py': [write('a.py')] },
});

export const pyupgrade = program('pyupgrade nbstripout', {
  ...formats({ '--py3* --keep-*': attachedText }),
  examples: { 'pyupgrade --py311-plus a.py': [write('a.py')] },
});
