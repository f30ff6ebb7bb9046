import {
  attached,
  attachedText,
  exec,
  flag,
  HELP,
  inert,
  many,
  means,
  path,
  prints,
  program,
  read,
  remove,
  reports,
  runProject,
  TOKEN,
  text,
  unknown,
  valued,
  values,
  withText,
  write,
} from '../../../spec/index.ts';
import { binaryOverSource } from '../../../spec/source-files.ts';
import { built, checks, compile, fixes, loadsProject, runs } from '../shared/project.ts';

const SOURCE = /\.(c|cc|cpp|cxx|m|mm|cu|s|asm|f|f90)$|^-$/i;

/** `-Wl,` and its kin hand options on, some of which load a plug-in or name an output. */
const handedOn = valued(
  (options) =>
    /plugin|(^|,)--?(o|output|out-implib|dependency-file|Map|M[DF])\b/.test(options.text) && unknown('option', options),
);

const CC = 'cc c++ gcc g++ clang clang++ gcc-1* g++-* clang-1* clang-2* clang++-* cpp gfortran nvcc tcc emcc musl-gcc';

export const cc = program(`${CC} mpicc mpicxx x86_64-linux-gnu-gcc aarch64-linux-gnu-gcc arm-none-eabi-gcc`, {
  syntax: 'words',
  options: {
    ...HELP,
    [`-v -w -s -C -H -P -M -MM -MD -MMD -MP -dM -shared -static -pthread -pedantic -pedantic-errors -ansi -pie -no-pie -pg
      -pipe -rdynamic -nostdlib -nostdinc -nostartfiles -coverage -save-temps -dumpversion -dumpmachine -emit-llvm
      -analyze -c -S`]: inert,
    '-E -fsyntax-only': flag('onlyReads'),
    '-W* -O* -g* -f* -m* -D* -U* -I* -L* -l* -x* -std* -static-* -print-* --print-* --std*': attachedText,
    '-D -U -I -L -l -x -MT -arch -target -isystem -iquote -isysroot -sysroot -framework -T -z': text,
    '-Wl,* -Wp,* -Wa,* -Xlinker': handedOn,
    '-fplugin* -fpass-plugin* -fuse-ld=/* -fuse-ld=.*': attached(valued((name) => unknown('option', name))),
    '-fdump-* -fopt-info* -ftime-trace*': attached(
      valued((option) => option.text.includes('/') && write(withText(option, option.text.replace(/^.*?=/, '')))),
    ),
    '-wrapper': valued((command) => exec(command.text.split(',').map((part) => withText(command, part)))),
    '-include -imacros': path('read'),
    '-MF': built,
    '-o -o*': values('outputs', built),
  },
  operands: { inputs: many() },
  effects: ({ inputs, outputs, onlyReads }, call) => {
    const sources = inputs.filter(({ text }) => SOURCE.test(text));
    return [
      inputs.map((input) =>
        input.text.startsWith('@') ? unknown('operand', input) : input.text !== '-' && read(input),
      ),
      !onlyReads && outputs.map(binaryOverSource),
      !onlyReads && [compile(sources, call), sources.length > 0 && outputs.length === 0 && write('a.out')],
    ];
  },
  examples: {
    'cc -Wall -O2 -std=c11 a.c -o a -lm': [read('a.c'), runProject('a.c', 'a.c'), write('a')],
    'cc -fsyntax-only a.c': [read('a.c')],
    'cc -wrapper rm,a -E a.c': [remove('a'), read('a.c')],
  },
});

export const generators = program('as nasm yasm flex bison yacc', {
  ...checks({ '-d -g -v --32 --64': inert, '-D -f -I': text, '-o --output': built }),
  // Parts of a grammar go through m4, which can run commands.
  startup: (call) => /^(flex|bison|yacc)$/.test(call.program) && loadsProject(call),
  examples: { 'nasm -f elf64 a.asm -o a.o': [write('a.o'), read('a.asm')] },
});

export const pkgConfig = program('pkg-config pkgconf llvm-config python3-config', {
  ...reports({
    '--cflags --cxxflags --ldflags --libs --includes': means(prints(`-l${TOKEN}\n`)),
    '--static --modversion --exists --list-all --print-errors --embed': inert,
    '--variable --atleast-version': text,
  }),
  examples: { 'pkg-config --cflags --libs zlib': [] },
});

export const clangFormat = program('clang-format clang-format-*', {
  ...checks({ '-i': fixes, '-n -dry-run -Werror -verbose -dump-config': inert, '-style -lines -fallback-style': text }),
  syntax: 'words',
  examples: { 'clang-format -i a.c': [write('a.c')] },
});

export const clangTidy = program('clang-tidy clang-tidy-* cppcheck cpplint', {
  ...checks({
    '-fix -fix-errors': fixes,
    '-q -quiet -force -inline-suppr -recursive': inert,
    '-p -j -I -checks -header-filter -warnings-as-errors -enable -std -suppress -error-exitcode -filter': text,
  }),
  syntax: 'words',
  // `.clang-tidy` and the compilation database add options, which can load plug-ins.
  startup: (call) => call.program.startsWith('clang') && loadsProject(call),
  examples: { 'clang-tidy -p build a.c': [runProject('clang-tidy'), read('a.c')] },
});

export const protoc = program('protoc', {
  ...runs({
    '-I --proto_path --go_opt --go-grpc_opt': text,
    '-o --cpp_out --go_out --go-grpc_out --java_out --python_out --pyi_out --grpc_python_out': built,
  }),
  examples: { 'protoc --go_out=gen a.proto': [runProject('protoc'), write('gen')] },
});
