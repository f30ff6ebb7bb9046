import {
  attachedText,
  callService,
  does,
  exec,
  inert,
  path,
  program,
  read,
  reports,
  runProject,
  text,
  write,
} from '../../../spec/index.ts';
import { dryRun, publishes, queries } from '../shared/outward.ts';
import { built, checks, fixes, loaded, reportFormats, runs } from '../shared/project.ts';

export const gofmt = program('gofmt goimports gofumpt golines', {
  ...checks({ '-w': fixes, '-d -e -l -s -v -extra': inert, '-r -local -m -lang': text }),
  syntax: 'words',
  examples: { 'gofmt -l .': [read('.')], 'gofmt -s -w cmd': [write('cmd')] },
});

export const golangciLint = program('golangci-lint', {
  sharedOptions: { '-v --verbose --no-config': inert, '--color': text, '-c --config': loaded },
  subcommands: {
    'run fmt': runs({
      [`-n -d --new --fix --diff --fast --fast-only --disable-all --enable-all --tests --show-stats --uniq-by-line
        --whole-files --allow-parallel-runners --print-issued-lines --print-linter-name`]: inert,
      [`-E -D -j -e --enable --disable --enable-only --default --timeout --concurrency --build-tags --new-from-rev
        --new-from-merge-base --max-issues-per-linter --max-same-issues --exclude --issues-exit-code
        --modules-download-mode --path-prefix --path-mode`]: text,
      '--out-format': reportFormats,
      '--output.text.path --output.json.path --output.tab.path': path('write'),
    }),
    // The settings can name plug-ins.
    'linters formatters help config': runs({ '--json': inert }),
    version: reports({ '--json --short': inert }),
    cache: runs(),
  },
  examples: { 'golangci-lint run --timeout 5m ./...': [runProject('golangci-lint run')] },
});

export const goCheckers = program(
  'staticcheck golint revive errcheck gosec deadcode gocyclo dupl ineffassign fieldalignment modernize',
  {
    ...runs({
      '-test -tests -quiet -blank -fix': inert,
      '-checks -tags -f -fmt -formatter -exclude -over -top -t': text,
    }),
    syntax: 'words',
    examples: { 'staticcheck ./...': [runProject('staticcheck')] },
  },
);

export const govulncheck = program('govulncheck', {
  ...queries('go', { '-json -test': inert, '-show -format -tags': text }),
  syntax: 'words',
  examples: { 'govulncheck ./...': [callService('go')] },
});

export const gotestsum = program('gotestsum', {
  ...does((words) => exec(['go', 'test', ...words]), {
    '-f --format --packages': text,
    '--rerun-fails --watch': attachedText,
    '--junitfile --jsonfile': path('write'),
  }),
  examples: { 'gotestsum -f dots -- -race ./...': [runProject('go test')] },
});

export const goreleaser = program('goreleaser', {
  ...publishes('goreleaser', { '--snapshot': dryRun, '--clean': inert }),
  subcommands: { 'build check': runs({ '--snapshot --clean --single-target': inert }) },
  examples: { 'goreleaser release --snapshot --clean': [runProject('goreleaser')] },
});

export const mockgen = program('mockgen stringer', {
  ...runs({
    '-typed -linecomment': inert,
    '-package -type -trimprefix': text,
    '-source': loaded,
    '-destination -output': built,
  }),
  syntax: 'words',
  examples: { 'mockgen -source=a.go -destination=b.go': [runProject('mockgen'), write('b.go')] },
});

export const schemaCompilers = program('buf sqlc', {
  subcommands: {
    'lint build compile generate format ls-files': runs({
      '-d -w --diff --write --exit-code': inert,
      '-f --file --config --path': loaded,
      '-o --output': built,
    }),
    push: publishes('buf'),
  },
  examples: { 'sqlc generate': [runProject('sqlc generate')] },
});
