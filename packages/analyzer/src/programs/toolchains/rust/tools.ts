import {
  changeSystem,
  does,
  exec,
  inert,
  nothing,
  program,
  reports,
  runProject,
  subcommand,
  text,
  unknown,
  valued,
  write,
} from '../../../spec/index.ts';
import { changePackages, changesPackages, publishes, queries } from '../shared/outward.ts';
import { built, compile, formats, linked, loadsProjectWith, onlyChecks, runs } from '../shared/project.ts';

export const rustc = program('rustc rustdoc', {
  ...does(compile, {
    '-g -O -v -V --test --verbose': inert,
    '-A -D -W -L -l --edition --crate-type --crate-name --target --cfg --extern --explain --error-format': text,
    '-F --allow --warn --deny --forbid --cap-lints --check-cfg': text,
    '-C --codegen': valued((setting) => /^link/.test(setting.text) && unknown('option', setting)),
    '--emit --print': valued((kinds) => kinds.text.includes('=') && unknown('option', kinds)),
    '-o': linked,
    '--out-dir': built,
  }),
  startup: loadsProjectWith('rust-toolchain rust-toolchain.toml'),
  examples: { 'rustc -O a.rs -o a': [runProject('a.rs', 'a.rs'), write('a')], 'rustc -vV': [] },
});

export const rustfmt = program('rustfmt', {
  ...formats({ '--check': onlyChecks, '-l -q -v': inert, '--edition --config --config-path --color': text }),
  startup: loadsProjectWith('rust-toolchain rust-toolchain.toml'),
  examples: { 'rustfmt --edition 2021 a.rs': [write('a.rs')] },
});

export const rustup = program('rustup', {
  options: { '-V': inert },
  effects: nothing,
  subcommands: {
    'show which help': reports({ '-v': inert }),
    check: queries('rustup'),
    run: { ...does(([, ...command]) => exec(command)), syntax: 'posix' },
    'toolchain target component override': subcommand({
      subcommands: {
        list: reports({ '-v --installed': inert }),
        'add install remove uninstall link set unset': changesPackages({ '--toolchain --profile': text }),
      },
    }),
    default: does((toolchains, call) => toolchains.length > 0 && changePackages(toolchains, call)),
    'install uninstall update self set': changesPackages({ '-y': inert }),
  },
  // These ask the active compiler for its version.
  startup: (call) =>
    / (show|check)$|^rustup$/.test(call.name) && loadsProjectWith('rust-toolchain rust-toolchain.toml')(call),
  examples: { 'rustup target list --installed': [], 'rustup update': [changeSystem('packages', 'rustup update')] },
});

export const wasmTools = program('wasm-pack trunk', {
  subcommands: {
    'build test': runs({ '--dev --release --node --headless': inert, '-t --target': text, '-d --out-dir': built }),
    publish: publishes('npm'),
  },
  examples: { 'wasm-pack build --target web': [runProject('wasm-pack build')] },
});
