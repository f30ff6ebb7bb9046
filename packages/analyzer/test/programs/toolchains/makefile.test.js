import { expect, test } from 'vitest';
import { recipesFor } from '../../../src/programs/toolchains/tasks/makefile.ts';

const MAKEFILE = `OUT := dist
.PHONY: all clean
all: clean all
\t@echo $$HOME \\
 done
\t$(shell pick) x
clean: ; -$(RM) -r $(OUT)
other:
\tfalse
`;

test.each([
  ['LF', MAKEFILE],
  ['CRLF', MAKEFILE.replaceAll('\n', '\r\n')],
  ['a byte order mark', `\uFEFF${MAKEFILE}`],
])('follows the first goal and what it needs, with %s', (_, text) => {
  expect(recipesFor(text, [], new Map())).toEqual(['pick', 'echo $HOME   done', '$(pick) x', 'rm -f -r dist']);
});

test("the command line's variables win", () => {
  expect(recipesFor(MAKEFILE, ['clean'], new Map([['OUT', '/']]))).toEqual(['rm -f -r /']);
});
