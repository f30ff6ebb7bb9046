import {
  attachedText,
  changeSystem,
  does,
  exec,
  inert,
  install,
  many,
  means,
  program,
  runProject,
  text,
} from '../../../spec/index.ts';
import { withConfiguredFolder } from '../shared/configured-output.ts';
import { changesPackages } from '../shared/outward.ts';
import { built, loaded, rebuilt, runs, serves } from '../shared/project.ts';

export const vitest = program('vitest', {
  ...runs({
    [`-u -w --run --watch --no-watch --update --globals --dom --isolate --no-isolate --passWithNoTests --logHeapUsage
      --no-color --color --allowOnly --no-file-parallelism --fileParallelism --typecheck --ui --no-coverage --no-cache
      --hideSkippedTests --disableConsoleIntercept --expandSnapshotDiff --clearScreen --no-threads --threads`]: inert,
    '--coverage --silent --changed --browser --coverage.* --typecheck.* --browser.* --sequence.* --poolOptions.*':
      attachedText,
    [`-t --testNamePattern --reporter --project --environment --pool --mode --shard --bail --retry --testTimeout
      --test-timeout --hookTimeout --maxWorkers --minWorkers --maxConcurrency --exclude`]: text,
    '-c --config -r --root --dir --workspace': loaded,
    '--outputFile --outputFile.json --outputFile.junit': built,
    '--coverage.reportsDirectory': rebuilt,
  }),
  examples: {
    'vitest run src -t parses --coverage': [runProject('vitest')],
    'vitest run /opt/x.test.js': [runProject('vitest'), runProject('vitest', '/opt/x.test.js')],
  },
});

export const jest = program('jest', {
  ...runs({
    [`-b -e -f -i -o -u --bail --ci --coverage --no-coverage --collectCoverage --runInBand --verbose --silent --watch
      --watchAll --no-watchman --no-cache --clearCache --passWithNoTests --detectOpenHandles --forceExit --listTests
      --json --onlyChanged --onlyFailures --updateSnapshot --findRelatedTests --runTestsByPath --showConfig --colors
      --no-color --no-colors --noStackTrace --logHeapUsage --expand --lastCommit --randomize --errorOnDeprecated`]:
      inert,
    [`-t -w --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns --testMatch --testRegex
      --maxWorkers --testTimeout --env --testEnvironment --selectProjects --coverageReporters --collectCoverageFrom
      --coverageThreshold --coverageProvider --changedSince --shard --seed --workerIdleMemoryLimit`]: text,
    '-c --config --rootDir --roots --projects --reporters --setupFiles --setupFilesAfterEnv --preset': loaded,
    '--outputFile --coverageDirectory': built,
  }),
  examples: { 'jest --runInBand --testPathPattern auth': [runProject('jest')] },
});

export const mocha = program('mocha _mocha ava jasmine tap uvu', {
  ...runs({
    [`-b -i -p -u -v -w --bail --invert --parallel --watch --recursive --exit --no-exit --color --colors --no-color --tap
      --check-leaks --forbid-only --full-trace --no-timeouts --serial --verbose --fail-fast --update-snapshots`]: inert,
    [`-f -g -j -m -R -s -t --fgrep --grep --jobs --match --reporter --slow --timeout --ui --retries --extension --ignore
      --exclude --filter`]: text,
    '-r --require --config --file --spec --import --loader': loaded,
  }),
  examples: { 'mocha --recursive -R dot test': [runProject('mocha')] },
});

export const playwright = program('playwright', {
  subcommands: {
    test: withConfiguredFolder(
      runs({
        [`-x -u --headed --debug --ui --list --quiet --forbid-only --fully-parallel --last-failed --no-deps
        --pass-with-no-tests --update-snapshots --only-changed --ignore-snapshots`]: inert,
        [`-g -j --grep --grep-invert --project --browser --reporter --workers --retries --timeout --global-timeout
        --repeat-each --max-failures --shard --trace`]: text,
        '-c --config': loaded,
        '--output': rebuilt,
      }),
    ),
    'show-report show-trace merge-reports': serves('--host', { '--port --reporter': text }),
    install: does((browsers) => install('playwright', browsers.length > 0 ? browsers : ['browsers']), {
      '--force --only-shell': inert,
      '--with-deps': means(changeSystem('packages', "the browsers' libraries")),
    }),
    'install-deps uninstall': changesPackages(),
  },
  examples: { 'playwright test --project chromium': [runProject('playwright test')] },
});

export const cypress = program('cypress', {
  subcommands: {
    'run open verify info': runs({
      '-q --quiet --headed --headless --e2e --component': inert,
      '-b --browser -r --reporter -e --env -c --config': text,
      '-s --spec -C --config-file -P --project': loaded,
    }),
  },
  examples: { 'cypress run --e2e': [runProject('cypress run')] },
});

export const c8 = program('c8 nyc', {
  syntax: 'posix',
  options: {
    '-a --all --check-coverage --100 --clean --per-file --skip-full --silent': inert,
    '-r --reporter -n --include -x --exclude -e --extension --lines --branches --functions --statements --src': text,
    '-o --reports-dir --report-dir': built,
    '--temp-directory': rebuilt,
  },
  operands: { words: many() },
  effects: ({ words }, call) => [
    runProject(call.name),
    !/^(report|check-coverage)$/.test(words[0]?.text ?? '') && exec(words, { projectTools: true }),
  ],
  examples: { 'c8 -r text mocha': [runProject('c8'), runProject('mocha')] },
});
