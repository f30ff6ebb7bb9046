import {
  attached,
  attachedText,
  does,
  exec,
  flag,
  HELP,
  inert,
  inspect,
  many,
  means,
  one,
  optional,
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
import { built, checks, compile, fixes, formats, runs } from '../shared/project.ts';

const SOURCE = /\.(c|cc|cpp|cxx|m|mm|cu|s|asm|f|f90)$|^-$/i;

/** `-Wl,` and its kin hand options on, some of which load a plug-in or name an output. */
const handedOn = valued((options) => /plugin|(^|,)-(o|Map|M[DF])\b/.test(options.text) && unknown('option', options));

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
      !onlyReads && [compile(sources, call), sources.length > 0 && outputs.length === 0 && write('a.out')],
    ];
  },
  examples: {
    'cc -Wall -O2 -std=c11 a.c -o a -lm': [read('a.c'), runProject('a.c', 'a.c'), write('a')],
    'cc -fsyntax-only a.c': [read('a.c')],
    'cc -wrapper rm,a -E a.c': [remove('a'), read('a.c')],
  },
});

export const linkers = program('ld ld.lld ld.gold', {
  ...checks({
    '-d -g -r -s -v -shared --static --32 --64': inert,
    '-e -f -I -l -L -m -T -z': text,
    '-o --output': built,
  }),
  examples: { 'ld -o a a.o': [write('a'), read('a.o')] },
});

export const generators = program('as nasm yasm flex bison yacc', {
  ...checks({ '-d -g -v --32 --64': inert, '-D -f -I': text, '-o --output': built }),
  examples: { 'nasm -f elf64 a.asm -o a.o': [write('a.o'), read('a.asm')] },
});

export const ar = program('ar llvm-ar', {
  syntax: 'no-options',
  operands: { mode: one(), archive: optional(), members: many() },
  effects: ({ mode, archive, members }) => {
    if (!/^-?[cdpqrstuvxDU]+$/.test(mode.text) || !archive)
      return mode.text !== '--version' && unknown('operand', mode);
    if (/[pt]/.test(mode.text)) return read(archive);
    return mode.text.includes('x') ? [read(archive), write('.')] : [write(archive), members.map((file) => read(file))];
  },
  examples: { 'ar rcs lib.a a.o': [write('lib.a'), read('a.o')], 'ar t lib.a': [read('lib.a')] },
});

export const inPlaceTools = program('strip ranlib', {
  ...formats({ '-g -s -S -x --strip-all --strip-debug --strip-unneeded': inert, '-o': built }),
  examples: { 'strip app': [write('app')] },
});

export const objdump = program('objdump llvm-objdump', {
  ...checks({
    [`-a -C -d -D -f -g -h -l -p -r -R -s -S -t -T -w -x --all-headers --demangle --disassemble --disassemble-all --source
      --headers --syms --full-contents --no-show-raw-insn --wide`]: inert,
    '-b -j -m -M --section --start-address --stop-address': text,
  }),
  examples: { 'objdump -d -M intel app': [read('app')] },
});

export const symbolReaders = program('nm readelf size otool c++filt addr2line', {
  ...checks({
    [`-a -A -c -C -d -D -e -f -g -h -i -l -L -n -p -r -s -S -t -u -v -V -W -x --all --defined-only --demangle --dynamic
      --dyn-syms --extern-only --file-header --sections --symbols --syms --undefined-only --wide --size-sort`]: inert,
    '--debug-dump --format': attachedText,
  }),
  examples: { 'nm -D lib.so': [read('lib.so')] },
});

export const ldd = program('ldd', {
  ...does((files) => files.map((file) => inspect(file)), { '-d -r -u -v': inert }),
  examples: { 'ldd app': [inspect('app')] },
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
  examples: { 'clang-tidy -p build a.c': [read('a.c')] },
});

export const protoc = program('protoc', {
  ...runs({
    '-I --proto_path --go_opt --go-grpc_opt': text,
    '-o --cpp_out --go_out --go-grpc_out --java_out --python_out --pyi_out --grpc_python_out': built,
  }),
  examples: { 'protoc --go_out=gen a.proto': [runProject('protoc'), write('gen')] },
});
