import {
  attachedText,
  changeSystem,
  directory,
  does,
  exec,
  HELP,
  inert,
  many,
  mayRun,
  program,
  runProject,
  script,
  text,
  unknown,
  valued,
  values,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { changesPackages, installs } from '../shared/outward.ts';
import { built, loaded, runs, runTargets } from '../shared/project.ts';
import { runTask } from '../shared/tasks.ts';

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
    '-t -target': valued((target) =>
      target.text === 'install' ? changeSystem('packages', 'cmake') : taskNameClaims(target),
    ),
    '-install': valued(() => changeSystem('packages', 'cmake')),
    '-E': values('tool'),
    '-r -f -rf': inert,
    '-P': valued((file) => script('other', file)),
  },
  operands: { words: many() },
  effects: ({ words, tool }, call) => {
    if (!tool[0]) return runTargets(words, call);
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
    '-N -Q -V -VV --verbose --extra-verbose --quiet --output-on-failure --rerun-failed --stop-on-failure --progress --parallel':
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
    'setup configure compile test introspect': runs({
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

const BAZEL = {
  '-k -s --keep_going --verbose_failures --nocache_test_results --noshow_progress': inert,
  '-c -j --config --jobs --compilation_mode --test_output --test_filter --test_arg --test_timeout --output --define':
    text,
};

export const bazel = program('bazel bazelisk buck2', {
  subcommands: {
    'build test coverage query cquery aquery info version clean shutdown': does(
      (_, call) => runProject(call.name),
      BAZEL,
    ),
    run: does(([target, ...args], call) => target && runTask(target, args, call), BAZEL),
    'fetch sync': installs('bazel'),
  },
  examples: { 'bazel test //...': [runProject('bazel test')] },
});
