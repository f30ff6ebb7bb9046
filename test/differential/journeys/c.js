import { fails } from './step.js';

export default {
  name: 'a C library with make and CMake',
  programs: ['gcc', 'make', 'cmake', 'gdb', 'strace'],
  files: () => ({
    '.gitignore': 'build/\nstage/\n*.o\n*.a\n*.gc*\nstack_test\n',
    Makefile:
      'CFLAGS = -g -Wall -Iinclude\nall: libstack.a\nlibstack.a: src/stack.o\n\tar rcs $@ $^\nstack_test: tests/main.c libstack.a\n\t$(CC) $(CFLAGS) -o $@ $^\ntest: stack_test\n\t./stack_test\nclean:\n\trm -f src/*.o libstack.a stack_test\n',
    'CMakeLists.txt':
      'cmake_minimum_required(VERSION 3.16)\nproject(stack C)\ninclude_directories(include)\nadd_library(stack src/stack.c)\nadd_executable(stack_test tests/main.c)\ntarget_link_libraries(stack_test stack)\nenable_testing()\nadd_test(NAME stack COMMAND stack_test)\n',
    'include/stack.h': 'void push(int value);\nint pop(void);\n',
    'src/stack.c':
      '#include "stack.h"\nstatic int items[8], top;\nvoid push(int value) { items[top++] = value; }\nint pop(void) { return items[top--]; }\n',
    'tests/main.c': '#include "stack.h"\nint main(void) {\n  push(3);\n  return pop() != 3;\n}\n',
  }),
  steps: ({ temp }) => [
    'ls -la',
    'cat Makefile',
    'grep -rn "pop" --include=*.c --include=*.h .',
    'gcc --version | head -1',
    'make -j2',
    fails('make test'),
    "gdb -batch -ex 'break pop' -ex run -ex 'print top' ./stack_test",
    "sed -i 's/items\\[top--\\]/items[--top]/' src/stack.c",
    'make test 2>&1 | tail -5',
    './stack_test; echo "exit: $?"',
    'nm libstack.a | grep " T "',
    'file stack_test && ldd ./stack_test',
    'objdump -d src/stack.o | head -20',
    'strace -c ./stack_test 2>&1 | tail -3',
    `cat > ${temp}-size.c <<'EOF'\n#include <stdio.h>\nint main(void) { printf("%zu\\n", sizeof(long)); }\nEOF`,
    `gcc -o ${temp}-size ${temp}-size.c && ${temp}-size`,
    'gcc -fsyntax-only -Wall -Wextra -Iinclude src/stack.c',
    "cat >> src/stack.c <<'EOF'\nint depth(void) { return top; }\nEOF",
    "echo 'int depth(void);' >> include/stack.h",
    'make clean && make test',
    'cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug',
    'cmake --build build',
    'ctest --test-dir build --output-on-failure',
    'cd build && make stack && cd ..',
    'mkdir -p stage/lib && cp libstack.a stage/lib/ && tar czf stage/stack.tar.gz -C stage lib',
    'tar tzf stage/stack.tar.gz',
    'rm -rf build',
    'make clean',
    'git diff',
    'git commit -am "Pop the last item"',
  ],
};
