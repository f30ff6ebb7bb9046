import {
  attachedText,
  changeData,
  code,
  does,
  exec,
  inert,
  install,
  joined,
  nothing,
  program,
  reports,
  runProject,
  subcommand,
  text,
} from '../../../spec/index.ts';
import { runFrameworkTasks } from '../databases/tasks.ts';
import {
  changesLogin,
  changesPackages,
  changesRegistry,
  dryRun,
  installs,
  publishes,
  queries,
  upgrades,
} from '../shared/outward.ts';
import { built, compile, formats, loadsProject, onlyChecks, runs, wraps } from '../shared/project.ts';
import { runsTasks } from '../shared/tasks.ts';

export const mix = program('mix', {
  ...does(runFrameworkTasks, {
    '--force --trace --cover --failed --stale --strict --check-formatted --warnings-as-errors': inert,
    '--only --exclude --include --seed --max-failures': text,
  }),
  subcommands: {
    'deps.get': installs('mix', { '--only': text, '--check-locked --no-archives-check': inert }),
    help: reports({ '--names --aliases': inert, '--search': text }),
    'deps.update': upgrades('mix', { '--all': inert }),
    'hex.publish': publishes('hex', { '--dry-run': dryRun }),
    'hex.config hex.user hex.organization': changesLogin,
    release: runs({ '--overwrite': inert }),
    'hex.retire hex.owner': changesRegistry('hex'),
    'archive.install escript.install local.hex local.rebar': changesPackages({ '--force': inert }),
    cmd: { ...does((words) => code('sh', joined(words))), syntax: 'posix' },
  },
  startup: loadsProject,
  examples: {
    'mix help ecto.drop': [runProject('mix')],
    'mix test --failed': [runProject('mix')],
    'mix ecto.drop': [changeData('drop', 'ecto.drop'), runProject('mix')],
  },
});

const pub = subcommand({
  subcommands: {
    'get add': installs('pub', { '--dev --offline --enforce-lockfile --no-example --no-precompile': inert }),
    upgrade: upgrades('pub'),
    'outdated deps': queries('pub'),
    publish: publishes('pub', { '-n --dry-run': dryRun }),
    'global cache': changesPackages(),
  },
});

export const dart = program('dart flutter', {
  effects: nothing,
  subcommands: {
    'analyze test build compile run clean doctor devices fix gen-l10n create': runs({
      '-v --apply --coverage --debug --release --fatal-infos --no-pub --delete-conflicting-outputs': inert,
      '-d -n -r -t --name --plain-name --reporter --target --flavor --dart-define': text,
      '-o --output': built,
    }),
    format: formats({ '--set-exit-if-changed': inert, '-l --line-length -o --output': text }),
    pub,
    'upgrade downgrade channel': changesPackages(),
  },
  examples: { 'dart pub get': [install('pub')] },
});

export const zig = program('zig', {
  subcommands: {
    build: runsTasks({ '-D --summary': text, '--release': attachedText, '-p --prefix': built }),
    'test run build-exe build-lib': does(compile, { '-O -l --test-filter': text }),
    fmt: formats({ '--check': onlyChecks }),
    'cc c++': { ...does((words) => exec(['cc', ...words])), syntax: 'no-options' },
    'version env': reports(),
  },
  examples: { 'zig build test': [runProject('zig build')] },
});

export const functionalBuilders = program('cabal stack dune lake rebar3', {
  effects: nothing,
  subcommands: {
    'build test runtest bench run haddock clean fmt compile eunit ct dialyzer': runs({
      '-f -v -w --fast --force --watch --pedantic --enable-tests --auto-promote': inert,
      '-j': attachedText,
      '--profile --test-show-details': text,
    }),
    exec: wraps(),
    update: queries('hackage'),
    'install uninstall setup upgrade': changesPackages(),
    'upload publish': publishes('hackage'),
  },
  // Their project files are programs, or name the compiler to start.
  startup: loadsProject,
  examples: { 'cabal test all': [runProject('cabal test')] },
});

export const functionalCompilers = program('ghc runghc ocamlc ocamlopt swiftc', {
  ...does(compile, { '-c -g -make -threaded': inert, '-O* -W*': attachedText, '-I': text, '-o': built }),
  syntax: 'words',
  examples: { 'ghc -O2 Main.hs': [runProject('Main.hs', 'Main.hs')] },
});

export const opam = program('opam', {
  subcommands: {
    'list show env var': reports(),
    exec: wraps(),
    'install remove upgrade update pin switch init': changesPackages({ '-y --yes --deps-only --with-test': inert }),
  },
  examples: { 'opam exec -- dune build': [runProject('dune build')] },
});

export const latex = program('pdflatex xelatex lualatex latex latexmk bibtex biber', {
  ...runs({
    '-c -C -f -pdf -xelatex -lualatex -quiet -halt-on-error -file-line-error -no-shell-escape -draftmode': inert,
    '-interaction -synctex -jobname': text,
    '-output-directory -outdir': built,
  }),
  syntax: 'words',
  examples: { 'pdflatex -interaction=nonstopmode a.tex': [runProject('pdflatex')] },
});
