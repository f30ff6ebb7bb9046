import { baseName } from '../../../paths/path.ts';
import {
  ANY,
  type Call,
  callService,
  changeSystem,
  code,
  create,
  DEEP,
  directory,
  does,
  exec,
  executable,
  flag,
  hostClaim,
  inert,
  install,
  many,
  mayRun,
  means,
  passes,
  path,
  prints,
  printsPaths,
  program,
  read,
  remove,
  reports,
  runProject,
  script,
  subcommand,
  TOKEN,
  text,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { scriptNameClaims, subcommandClaims } from '../../../words/task-names.ts';
import { skimMainFiles } from '../shared/compiled-sources.ts';
import { addPackages, changesPackages, installs } from '../shared/outward.ts';
import { formats, linked, loaded, runs, runTargets } from '../shared/project.ts';

/** Linker and compiler flags can name another program to run. */
const toolFlags = valued((flags) => /-(extld|extar|toolexec|fplugin)/.test(flags.text) && unknown('option', flags));

const BUILD = {
  '-a -n -v -x -race -msan -asan -cover -trimpath -work -modcacherw -buildvcs -json': inert,
  '-p -tags -mod -buildmode -covermode -coverpkg -pgo -installsuffix': text,
  '-ldflags -gcflags -asmflags': toolFlags,
  '-modfile -overlay': loaded,
  '-toolexec -exec': valued((command) => code('sh', command)),
  '-vettool': executable,
  '-C': directory,
  '-o': linked,
};

const TEST = {
  ...BUILD,
  '-c -short -failfast -benchmem -fullpath -update -args': inert,
  [`-run -skip -count -timeout -parallel -bench -benchtime -cpu -list -shuffle -fuzz -fuzztime -fuzzminimizetime -vet
    -test.run -ginkgo.focus -testify.m`]: text,
  '-coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace -outputdir': path('write'),
};

/** A path with a host name or a version is fetched; any other is the project's. */
const isRemotePackage = ({ text }: Word): boolean => text.includes('@') || /^\w[\w-]*\.[\w.-]+\//.test(text);

const goRun = subcommand({
  syntax: 'posix',
  options: BUILD,
  operands: { words: many() },
  effects: ({ words: [target, ...args] }, call) => {
    if (!target) return undefined;
    if (isRemotePackage(target)) return [install('go', [target]), mayRun(args)];
    const deed = subcommandClaims(target.text, args);
    if (target.text.endsWith('.go')) return [script('other', target, args), deed];
    return [
      runTargets([target], call),
      scriptNameClaims(withText(target, baseName(target.text))),
      passes(args),
      deed,
      skimMainFiles([`${target.text}/main.go`], call),
    ];
  },
});

/** Where Go keeps these unless it is told otherwise. */
function usualValue(name: string, { context: { home } }: Call): string {
  if (name === 'GOPATH') return `${home}/go`;
  if (name === 'GOMODCACHE') return `${home}/go/pkg/mod`;
  if (name === 'GOCACHE') return `${home}/.cache/go-build`;
  if (name === 'GOROOT') return '/usr/local/go';
  return /^GO(OS|ARCH|VERSION)$/.test(name) ? TOKEN : ANY;
}

export const go = program('go', {
  variables: { 'GOOS GOARCH GOARM GOAMD64 CGO_ENABLED GO111MODULE GOMAXPROCS GOWORK': text },
  syntax: 'words',
  options: { '-C': directory },
  subcommands: {
    'build vet fix': runs({ ...BUILD, '-all -printf -shadow -composites -copylocks -unusedresult -diff': inert }),
    test: runs(TEST),
    run: goRun,
    generate: runs({ ...BUILD, '-run -skip': text }),
    fmt: formats({ '-n -x': inert }),
    list: subcommand({
      options: {
        ...BUILD,
        '-e -deps -test -find -export -compiled': inert,
        '-u -versions -retracted': means(callService('go')),
        '-m -json': flag('showsMore'),
        '-f': values('formats'),
      },
      operands: { packages: many() },
      effects: ({ showsMore, formats }) => !showsMore && formats.length === 0 && printsPaths([`${TOKEN}/${DEEP}`]),
    }),
    'doc version help': reports({ '-all -c -cmd -m -short -src -u -v': inert, '-C': directory }),
    env: subcommand({
      options: { '-json -changed': inert, '-w -u': means(changeSystem('settings', 'go env')) },
      operands: { names: many() },
      effects: ({ names }, call) => names.map(({ text }) => prints(`${usualValue(text, call)}\n`)),
    }),
    get: does((modules) => addPackages('go', 'go', modules), {
      '-d -t -v -x -tool': inert,
      '-u': means(install('go', ['newer versions'])),
    }),
    install: changesPackages(BUILD),
    clean: runs({
      '-n -x -r -cache -testcache -fuzzcache': inert,
      '-modcache -i': means(changeSystem('packages', "Go's downloads and installed programs")),
    }),
    mod: subcommand({
      sharedOptions: { '-e -v -x -m -json -diff -vendor': inert, '-go -compat': text },
      subcommands: {
        'tidy vendor': installs('go'),
        download: does((modules) => install('go', modules.filter(isRemotePackage))),
        'graph why verify': reports(),
        init: does(() => create('go.mod')),
        edit: does(([file]) => write(file ?? 'go.mod'), {
          '-fmt -print': inert,
          '-module -require -droprequire -replace -dropreplace -exclude -dropexclude -toolchain': text,
        }),
      },
    }),
    work: subcommand({
      subcommands: { 'init use edit': does(() => write('go.work'), { '-r': inert }), 'sync vendor': installs('go') },
    }),
    tool: subcommand({
      syntax: 'posix',
      subcommands: {
        cover: { ...reports({ '-func -html': path('read'), '-o': path('write') }), syntax: 'words' },
        'pprof nm objdump': {
          ...does((files) => files.map((file) => (/:/.test(file.text) ? hostClaim(file, 'read') : read(file))), {
            '-top -text -cum -tree -alloc_space -alloc_objects -inuse_space -size': inert,
            '-list -peek -nodecount -focus -s -sort': text,
          }),
          syntax: 'words',
        },
      },
      operands: { words: many() },
      effects: ({ words }) => exec(words, { projectTools: true }),
    }),
  },
  examples: {
    'go test -race -count=1 -run TestX ./...': [runProject('go test')],
    'go build -o bin/app ./cmd/app': [runProject('go build'), write('bin/app')],
    "go test -exec 'rm a' .": [runProject('go test'), remove('a')],
    'go run example.com/tool@latest': [install('go', ['example.com/tool@latest'])],
    'go mod tidy': [install('go')],
    'go env -w GOFLAGS=-mod=mod': [changeSystem('settings', 'go env')],
  },
});
