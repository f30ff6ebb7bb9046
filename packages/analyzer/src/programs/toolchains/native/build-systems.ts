import {
  attachedText,
  changeSystem,
  directory,
  does,
  exec,
  HELP,
  harmless,
  hasWord,
  inert,
  install,
  many,
  mayRun,
  program,
  reports,
  runProject,
  script,
  secret,
  text,
  toWord,
  unknown,
  valued,
  values,
  write,
} from '../../../spec/index.ts';
import { changesPackages, installs, publishes } from '../shared/outward.ts';
import { built, loaded, loadsProject, loadsProjectWith, runs, runTargets } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';
import { targetClaims } from './targets.ts';

/** `cmake -E` commands, as the programs that they stand for. */
const FILE_COMMANDS = new Map(
  Object.entries({
    rm: ['rm', '-r'],
    remove: ['rm'],
    remove_directory: ['rm', '-r'],
    make_directory: ['mkdir', '-p'],
    copy: ['cp'],
    copy_directory: ['cp', '-r'],
    rename: ['mv'],
    touch: ['touch'],
    env: ['env'],
    environment: ['env'],
  }),
);

export const cmake = program('cmake', {
  syntax: 'words',
  options: {
    ...HELP,
    '-v -L -LA -LH -LAH -N -verbose -fresh -clean-first -trace -trace-expand -list-presets -parallel': inert,
    '-W* -j* -D* -U* -G*': attachedText,
    '-D -U -G -A -T -preset -config -log-level -prefix': text,
    '-S -S* -C -toolchain -build': loaded,
    '-B -B*': built,
    '-t -target': valued(targetClaims),
    '-install': valued(() => changeSystem('packages', 'cmake')),
    '-E': values('tool'),
    '-r -f -rf': inert,
    '-P': valued((file) => script('other', file)),
  },
  operands: { words: many() },
  effects: ({ words, tool }, call) => {
    // `--target` takes several names, and those after `--` are targets too.
    if (!tool[0])
      return [runTargets(words, call), words.map((word) => /^[\w-]+$/.test(word.text) && targetClaims(word))];
    const command = FILE_COMMANDS.get(tool[0].text);
    return command ? exec([...command, ...words]) : [unknown('subcommand', tool[0]), mayRun(words)];
  },
  examples: {
    'cmake -S . -B build -DCMAKE_BUILD_TYPE=Release': [runProject('cmake'), write('build')],
    'cmake --build build -j 4': [runProject('cmake')],
    'cmake --install build': [runProject('cmake'), changeSystem('packages', 'cmake')],
  },
});

export const ctest = program('ctest', {
  ...runs({
    '-N -Q -V -VV --verbose --extra-verbose --quiet --output-on-failure --rerun-failed --stop-on-failure --progress --parallel --schedule-random':
      inert,
    '-j --no-tests --show-only': attachedText,
    '-C -E -L -R --preset --timeout --repeat --tests-regex --exclude-regex --label-regex --build-config': text,
    '--test-dir': loaded,
    '--output-junit': built,
  }),
  examples: { 'ctest --output-on-failure -j4': [runProject('ctest')] },
});

export const meson = program('meson', {
  sharedOptions: { '-C': directory },
  subcommands: {
    compile: does(
      (targets, call) => [runTargets(targets, call), targets.map(targetClaims)],
      harmless('-v --verbose', '-j'),
    ),
    'setup configure test introspect': runs({
      '-v --verbose --reconfigure --wipe --print-errorlogs': inert,
      '-D -j --buildtype --prefix --suite': text,
    }),
    install: changesPackages(),
  },
  examples: { 'meson test -C build': [runProject('meson test', 'build')] },
});

export const autotools = program('autoreconf autoconf automake aclocal libtoolize gcov lcov gcovr doxygen', {
  ...runs({
    '-b -c -f -i -v --add-missing --copy --force --install --verbose --capture --html': inert,
    '-d -I -r --directory --root': text,
    '-o --output --output-file': built,
  }),
  examples: { 'autoreconf -fi': [runProject('autoreconf')] },
});

export const conan = program('conan', {
  subcommands: {
    install: does(([folder = toWord('.')], call) => [install('conan'), runTargets([folder], call)], {
      '-b -pr -s --build --profile --settings': text,
      '-of --output-folder': built,
    }),
    list: reports(),
    remove: changesPackages({ '-c --confirm': inert }),
    upload: publishes('conan', { '-c --confirm': inert, '-r --remote': text }),
  },
  // That file can put Conan's home, with its extensions, in the project.
  startup: loadsProjectWith('.conanrc'),
  examples: { 'conan install . --build=missing': [install('conan'), runProject('conan install')] },
});

const BAZEL = {
  '-k -s --keep_going --verbose_failures --nocache_test_results --noshow_progress': inert,
  '-c -j --config --jobs --compilation_mode --test_output --test_filter --test_arg --test_timeout --output --define':
    text,
};

export const bazel = program('bazel bazelisk buck2', {
  subcommands: {
    'build test coverage query cquery aquery version clean shutdown': does((_, call) => runProject(call.name), BAZEL),
    info: does(
      (keys, call) => [runProject(call.name), hasWord(keys, /^client-env$/) && secret('show', 'the environment')],
      BAZEL,
    ),
    run: does(([target, ...args], call) => target && runTask(target, args, call), BAZEL),
    'fetch sync': installs('bazel'),
  },
  // It hands over to the project's `tools/bazel`.
  startup: loadsProject,
  examples: { 'bazel test //...': [runProject('bazel test')] },
});
