import {
  attachedText,
  type Call,
  type Claims,
  changeRemote,
  does,
  exec,
  flag,
  HELP,
  inert,
  many,
  network,
  program,
  remove,
  runProject,
  script,
  subcommand,
  text,
  tree,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { testsOnRealData } from '../databases/tasks.ts';
import { declaredTask } from '../shared/declared-tasks.ts';
import { built, loaded, loadsProject, runs, runTargets } from '../shared/project.ts';

/** A test file that this command has written is inspected. `file.py::test` names the file too. */
export function runPythonTargets(targets: readonly Word[], call: Call): Claims {
  const files = targets.map((target) => withText(target, target.text.replace(/::.*/s, '')));
  return [
    runTargets(files, call),
    testsOnRealData(call),
    files.filter(({ text }) => text.endsWith('.py')).map((file) => script('python', file)),
  ];
}

/** `term-missing`, or `html:folder`. */
const coverageReport = valued((report) => {
  const destination = /^(?:html|xml|json|lcov|annotate|markdown[\w-]*):(.+)/s.exec(report.text)?.[1];
  return destination !== undefined && write(withText(report, destination));
});

export const pytest = program('pytest py.test pytest-3', {
  ...does(runPythonTargets, {
    [`-d -f -l -q -s -v -x -V --quiet --verbose --exitfirst --showlocals --no-showlocals --lf --last-failed --ff --nf --sw
      --failed-first --new-first --stepwise --sw-skip --stepwise-skip --co --collect-only --collectonly --no-header
      --no-summary --disable-warnings --disable-pytest-warnings --strict --strict-markers --strict-config --runxfail
      --full-trace --fulltrace --force-short-summary --fixtures --fixtures-per-test --markers --setup-only --setup-show --setup-plan --pyargs
      --cache-clear --cache-show --noconftest --keep-duplicates --continue-on-collection-errors --trace-config
      --xfail-tb --no-fold-skipped --disable-plugin-autoload --collect-in-virtualenv --doctest-modules
      --doctest-continue-on-failure --doctest-ignore-import-errors --doctest-plus --doctest-rst`]: inert,
    [`-k -m -n -r -W --tb --maxfail --capture --color --code-highlight --durations --durations-min --verbosity --ignore
      --ignore-glob --deselect --import-mode --assert --show-capture --lfnf --last-failed-no-failures --pythonwarnings
      --log-level --log-format --log-cli-level --log-cli-format --log-file-level --log-disable --doctest-glob
      --doctest-report --junit-prefix --report-chars --max-warnings
      --log-date-format --log-cli-date-format --log-file-format --log-file-date-format`]: text,
    '-c --config-file -p --rootdir --confcutdir --cov-config': loaded,
    '-o --override-ini': valued(
      (setting) => /^(addopts=\s*\S|log_file=|cache_dir=|pythonpath=)/.test(setting.text) && unknown('option', setting),
    ),
    '--junitxml --junit-xml --log-file --html --json-report-file --report-log --alluredir --mpl-generate-path --mpl-results-path --benchmark-json':
      built,
    // pytest empties this folder first.
    '--basetemp': tree('delete'),
    '--pastebin': valued(() => network('bpa.st', 'send')),

    // Common plug-ins, and switches that many projects add.
    [`--no-cov --cov-branch --cov-append --cov-reset --no-cov-on-fail --forked --looponfail --instafail --reuse-db
      --create-db --nomigrations --no-migrations --migrations --json-report --self-contained-html --snapshot-update
      --benchmark-only --benchmark-skip --benchmark-disable --benchmark-enable --benchmark-autosave --random-order
      --hypothesis-show-statistics --testmon --picked --nbval --nbmake --mpl --mypy --flake8 --ruff --headed --runslow
      --run-slow --slow --integration --run-integration --disable-socket --force-sugar --force-regen`]: inert,
    // Switches that a project's own `conftest.py` or a plug-in defines, and only its code reads.
    [`--cov --run* --with-* --without-* --skip-* --no-* --only-* --enable-* --disable-* --update-* --doctest-* --mpl-*
      --remote-data --open-files --stepwise-reset --sw-reset --snapshot-* --benchmark-compare --benchmark-warmup`]:
      attachedText,
    '--backend --device --seed': text,
    [`--cov-fail-under --cov-context --numprocesses --maxprocesses --dist --max-worker-restart --timeout --timeout-method
      --timeout_method --session-timeout --reruns --reruns-delay --only-rerun --count --asyncio-mode --ds --dc --browser
      --randomly-seed --random-order-seed --hypothesis-seed --hypothesis-profile --benchmark-sort --benchmark-columns
      --benchmark-min-rounds --record-mode --vcr-record --inline-snapshot --splits --group`]: text,
    '--cov-report': coverageReport,
  }),
  // It loads `conftest.py` even to print its help.
  startup: loadsProject,
  examples: {
    'pytest -xvs -k parses --tb=short tests': [runProject('pytest')],
    'pytest tests/a.py::test_b': [runProject('pytest'), runProject('a.py', 'tests/a.py')],
    'pytest --cov=app --cov-report html:out': [runProject('pytest'), write('out')],
    'PYTHONPATH=src:$PYTHONPATH pytest': [runProject('PYTHONPATH', 'src'), runProject('pytest')],
    'pytest --basetemp=src': [runProject('pytest'), remove('src', { recursive: true })],
  },
});

export const otherTestRunners = program('nosetests nose2 trial behave green stestr mutmut asv', {
  ...runs({
    '-q -s -v -x --verbose --quiet --stop --nocapture --no-capture --with-coverage --dry-run --quick': inert,
    '-a -j -t --tags --format --processes': text,
  }),
  examples: { 'nosetests -v tests': [runProject('nosetests')] },
});

const environmentNames = valued((names) => names.text.split(',').map((name) => taskNameClaims(withText(names, name))));

export const tox = program('tox nox', {
  ...runs(),
  operands: { words: many() },
  options: {
    ...HELP,
    [`-a -l -p -q -r -R -v --list --listenvs --listenvs-all --list-sessions --parallel --quiet --verbose --recreate --notest
      --develop --skip-pkg-install --current-env --showconfig --skip-missing-interpreters --no-venv --no-install
      --reuse-existing-virtualenvs`]: inert,
    '-e -s --session --sessions': values('names', environmentNames),
    '-k -m -t --tags --python --colored -db --default-venv-backend': text,
    '-c -f --conf --noxfile --root': loaded,
    '--workdir --envdir --result-json': built,
  },
  effects: ({ words, names }, call) => [
    runTargets(words, call),
    names.flatMap(({ text }) => text.split(',')).map((name) => declaredTask({ text: name }, call)),
  ],
  subcommands: { 'exec e': does((words) => exec(words, { projectTools: true }), { '-e': text }) },
  examples: {
    'tox -e py312,lint -- -x': [runProject('tox')],
    'nox -s publish': [runProject('nox'), changeRemote('publish', 'publish')],
  },
});

const COVERAGE = {
  '--rcfile': loaded,
  '--data-file': built,
  '--include --omit --context --contexts --debug': text,
};

export const coverage = program('coverage coverage3', {
  sharedOptions: COVERAGE,
  subcommands: {
    run: subcommand({
      syntax: 'posix',
      options: {
        '-a -p -L --append --branch --parallel-mode --pylib --timid': inert,
        '--source --concurrency': text,
        '-m --module': flag('isModule'),
      },
      operands: { words: many() },
      effects: ({ words: [first, ...args], isModule }, call) => {
        if (!first) return runProject(call.name);
        return isModule ? exec(['python', '-m', first, ...args]) : exec(['python', first, ...args]);
      },
    }),
    'report html xml json lcov annotate combine erase debug': runs({
      [`-a -i -m -q --append --keep --ignore-errors --show-missing --quiet --skip-covered --no-skip-covered --skip-empty
        --pretty-print --show-contexts`]: inert,
      '--fail-under --precision --sort --format --title': text,
      '-o -d --directory': built,
    }),
  },
  examples: { 'coverage report -m': [runProject('coverage report')] },
});
