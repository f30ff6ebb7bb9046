import {
  afterDashes,
  attachedText,
  type Call,
  callService,
  changeRemote,
  changeSystem,
  code,
  directory,
  does,
  exec,
  flag,
  HELP,
  harmless,
  hasUnknown,
  hasWord,
  inert,
  install,
  many,
  mayRun,
  type Options,
  passes,
  program,
  read,
  remove,
  reports,
  runProject,
  type Spec,
  show,
  subcommand,
  text,
  tree,
  unknown,
  valued,
  values,
  WORDS,
  withText,
  write,
} from '../../../spec/index.ts';
import { subcommandClaims } from '../../../words/task-names.ts';
import { skimMainFiles } from '../shared/compiled-sources.ts';
import {
  addPackages,
  changePackages,
  changesLogin,
  changesPackages,
  changesRegistry,
  dryRun,
  installs,
  publishes,
  queries,
  upgrades,
} from '../shared/outward.ts';
import { built, loaded, managerLoadsProject, rebuilt, scaffolds } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';

const SELECTION = {
  [`--workspace --all --lib --bins --examples --tests --benches --all-targets --all-features --no-default-features -r
    --release --keep-going --ignore-rust-version --future-incompat-report`]: inert,
  '--timings': attachedText,
  '-p --package --exclude --bin --example --test --bench -F --features --target --profile -j --jobs --message-format':
    text,
  '--target-dir --artifact-dir': built,
};

/** Words after `--` go to the compiler, where some name another program to run. */
function compiles(options: Options = {}): Spec {
  return does(
    (words, call) => [
      runProject(call.name),
      skimMainFiles(['build.rs'], call),
      words
        .filter(({ text }) => /linker=|link-arg|^-o|--out-dir|^(?=.*--emit).*=[^=]*=/s.test(text))
        .map((word) => unknown('option', word)),
    ],
    { ...SELECTION, ...options },
  );
}

const FIXING = { '--fix --allow-dirty --allow-staged --allow-no-vcs --edition --edition-idioms --no-deps': inert };

const testing = does((words, call) => [runProject(call.name), passes(words), skimMainFiles(['build.rs'], call)], {
  ...SELECTION,
  [`--doc --no-run --no-fail-fast --fail-fast --no-capture --nocapture --html --lcov --json --text --summary-only
    --accept --check --show-missing-lines --branch --review --no-report --cobertura --codecov --hide-progress-bar --list`]:
    inert,
  '-E -P -o --filterset --retries --test-threads --status-level --run-ignored --out --fail-under-lines --cargo-profile --ignore-filename-regex --partition --failure-output --success-output --final-status-level --no-tests --unreferenced --test-runner':
    text,
  '--output-path --output-dir': built,
});

const queriesRegistry = queries('cargo', { '--json': inert, '--limit --deny': text });

const COMMANDS: Record<string, Spec> = {
  'build b check c rustc rustdoc expand udeps machete bloat asm llvm-lines public-api': compiles(),
  'clippy fix': compiles(FIXING),
  'doc d': compiles({ '--no-deps --document-private-items --open': inert }),
  'test t bench llvm-cov tarpaulin insta mutants fuzz criterion': testing,
  'nextest miri': { ...testing, subcommands: { 'self setup': changesPackages() } },
  sqlx: { ...does((words) => exec(['sqlx', ...words])), syntax: 'no-options' },
  watch: subcommand({
    options: {
      ...harmless('-c --clear', '-d -i -w --delay --ignore --watch'),
      '-x --exec': valued((line) => code('sh', withText(line, `cargo ${line.text}`))),
      '-s --shell': valued((line) => code('sh', line)),
    },
    operands: { command: afterDashes() },
    effects: ({ command }, call) => [runProject(call.name), exec(command)],
  }),
  'run r': subcommand({
    options: { ...HELP, ...SELECTION, '-p --package --bin': values('names') },
    operands: { args: many() },
    effects: ({ args, names }, call) => [
      runProject(call.name),
      passes(args),
      subcommandClaims(names.at(-1)?.text ?? '', args),
      skimMainFiles(['build.rs'], call),
      skimMainFiles(names.length > 0 ? names.map(({ text }) => `src/bin/${text}.rs`) : ['src/main.rs'], call),
    ],
  }),
  hack: does((words) => exec(['cargo', ...words]), { ...SELECTION, '--each-feature --feature-powerset': inert }),
  'xtask make': { ...does(([name, ...args], call) => name && runTask(name, args, call)), syntax: 'no-options' },
  fmt: subcommand({
    options: { '--all': inert, '-p --package --message-format': text, '--check': flag('check') },
    operands: { forRustfmt: afterDashes() },
    effects: ({ check, forRustfmt }) => {
      const touch = check || hasWord(forRustfmt, /^--check$/) ? read : write;
      return ['.', ...forRustfmt.filter(({ text }) => text.endsWith('.rs'))].map((file) => touch(file));
    },
  }),
  clean: does((_, call) => remove(targetFolder(call), { recursive: true }), {
    '-n -r --dry-run --release --doc': inert,
    '-p --package --profile --target': text,
    '--target-dir': tree('delete'),
  }),
  'tree metadata pkgid locate-project verify-project read-manifest version help': reports({
    ...SELECTION,
    '-d --duplicates --no-deps --no-dedupe': inert,
    '-e -i -f --edges --invert --format --depth --prefix --prune --charset --format-version --filter-platform': text,
  }),
  'search info outdated': queriesRegistry,
  // They build or resolve the project, and fetch what they compare it with.
  'deny semver-checks': does((_, call) => [runProject(call.name), install('cargo')], { ...SELECTION, '--deny': text }),
  audit: {
    options: queriesRegistry.options,
    effects: () => callService('cargo'),
    subcommands: { fix: upgrades('cargo') },
  },
  'fetch generate-lockfile': installs('cargo', { '--target': text }),
  vendor: does(([folder]) => [install('cargo'), folder && rebuilt.claims?.(folder)]),
  add: does((crates) => addPackages('cargo', 'crates', crates), {
    ...SELECTION,
    '--dev --build --optional': inert,
    '--rename': valued((alias) => install('cargo', [`a crate as ${show(alias)}`])),
  }),
  'remove rm': does(() => write('Cargo.toml'), { '--dev --build': inert, '-p --package': text }),
  'update upgrade': subcommand({
    options: { ...harmless('-h -w --workspace', '-p --package --precise'), '-n --dry-run': dryRun },
    operands: WORDS,
    effects: ({ words, dryRun }) =>
      dryRun ? callService('cargo') : install('cargo', words.length > 0 ? words : ['newer versions']),
  }),
  'new init': scaffolds({ '--bin --lib': inert, '--name --edition --vcs': text }),
  package: compiles({ '-l --list --allow-dirty --no-verify': inert }),
  'install binstall uninstall': subcommand({
    options: { ...SELECTION, '-f --force': inert, '--path --version --git': text, '--list': flag('lists') },
    operands: { crates: many() },
    effects: ({ crates, lists }, call) => !lists && changePackages(crates, call),
  }),
  'publish release': publishes('cargo', { ...SELECTION, '-n --dry-run': dryRun, '--allow-dirty --no-verify': inert }),
  'yank owner': changesRegistry('cargo'),
  'login logout': changesLogin,
};

export const cargo = program('cargo cross', {
  variables: { 'CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_NET_OFFLINE CARGO_BUILD_JOBS': text },
  options: { '-V --list': inert, '--explain': text, '-C': directory },
  sharedOptions: {
    '-q -v --quiet --verbose --locked --frozen --offline': inert,
    '--color': text,
    '--manifest-path': loaded,
    // Other settings can name a program to run, or another registry.
    '--config': valued((setting) => !/^profile\.[\w.-]+ ?= ?"?\w+"?$/.test(setting.text) && unknown('option', setting)),
    '-Z': valued((feature) => !/^(build-std|unstable-options)/.test(feature.text) && unknown('option', feature)),
  },
  operands: { words: many() },
  // A toolchain such as `+1.80` may come first. Any other word is a plug-in or an alias.
  effects: ({ words: [first, ...rest] }) => {
    if (!first) return undefined;
    return first.text.startsWith('+') ? exec(['cargo', ...rest]) : [unknown('subcommand', first), mayRun(rest)];
  },
  syntax: 'posix',
  subcommands: Object.fromEntries(Object.entries(COMMANDS).map(([names, spec]) => [names, { syntax: 'gnu', ...spec }])),
  // A toolchain file can name a folder of programs, and the settings a compiler, its wrapper or an alias.
  startup: managerLoadsProject(
    'rust-toolchain rust-toolchain.toml .cargo/config .cargo/config.toml',
    'search info outdated audit update',
  ),
  examples: {
    'cargo test -p core -- --nocapture': [runProject('cargo test')],
    'cargo +1.80 clippy --all-targets -- -D warnings': [runProject('cargo'), runProject('cargo clippy')],
    'cargo fmt --all -- --check': [runProject('cargo'), read('.')],
    'cargo clean': [runProject('cargo'), remove('target', { recursive: true })],
    'cargo install ripgrep': [runProject('cargo'), changeSystem('packages', 'ripgrep')],
    'cargo publish': [runProject('cargo'), callService('cargo'), changeRemote('publish', 'cargo publish')],
  },
});

function targetFolder(call: Call): string {
  const { text } = call.variable('CARGO_TARGET_DIR');
  return text === '' || hasUnknown(text) ? 'target' : text;
}
