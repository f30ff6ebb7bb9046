import {
  attachedText,
  does,
  harmless,
  inert,
  inspect,
  many,
  one,
  optional,
  program,
  read,
  runProject,
  text,
  unknown,
  write,
} from '../../../spec/index.ts';
import { built, checks, formats } from '../shared/project.ts';

export const linkers = program('ld ld.lld ld.gold', {
  ...checks({
    '-d -g -r -s -v -shared --static --32 --64': inert,
    '-e -f -h -I -l -L -m -T -z': text,
    '-o --output': built,
  }),
  examples: { 'ld -o a a.o': [write('a'), read('a.o')] },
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
      --headers --syms --full-contents --no-show-raw-insn --file-headers --private-headers --dynamic-syms --reloc --line-numbers --wide`]:
      inert,
    '-b -j -m -M --section --start-address --stop-address': text,
  }),
  examples: { 'objdump -d -M intel app': [read('app')] },
});

export const nm = program('nm llvm-nm', {
  ...checks({
    [`-a -A -C -D -g -j -l -n -o -p -P -r -s -S -u -U -v --defined-only --demangle --dynamic --extern-only --numeric-sort
      --print-size --reverse-sort --size-sort --undefined-only`]: inert,
    '-f -t --format --radix': text,
  }),
  examples: { 'nm -D -t d lib.so': [read('lib.so')] },
});

export const readelf = program('readelf llvm-readelf', {
  ...checks({
    [`-a -A -c -C -d -D -e -g -h -I -l -n -r -s -S -t -u -V -W --all --demangle --dynamic --dyn-syms --file-header --headers
      --notes --program-headers --relocs --section-headers --sections --segments --symbols --syms --version-info --wide`]:
      inert,
    '-p -x --hex-dump --string-dump': text,
    '-w --debug-dump': attachedText,
  }),
  examples: { 'readelf -x .rodata app': [read('app')] },
});

export const symbolReaders = program('size otool c++filt addr2line', {
  ...checks({
    '-a -A -C -d -D -e -f -h -i -l -L -n -p -s -t -v -V -x --demangle --functions --totals': inert,
    '--format': attachedText,
  }),
  examples: { 'size lib.so': [read('lib.so')] },
});

const SYSTEM_FILE = /^\/(usr|s?bin|lib\w*|opt)\/(?!.*\.\.)/;

export const ldd = program('ldd', {
  // It may start the loader that the file names.
  ...does((files) => files.map((file) => [inspect(file), !SYSTEM_FILE.test(file.text) && runProject('ldd')]), {
    '-d -r -u -v': inert,
  }),
  examples: { 'ldd app': [runProject('ldd'), inspect('app')] },
});

export const objcopy = program('objcopy llvm-objcopy', {
  options: harmless('-g -S --only-keep-debug --strip-all --strip-debug', '-I -j -O -R --only-section --remove-section'),
  operands: { input: one(), output: optional() },
  effects: ({ input, output }) => [read(input), write(output ?? input)],
  examples: { 'objcopy -O binary a.elf a.bin': [read('a.elf'), write('a.bin')] },
});
