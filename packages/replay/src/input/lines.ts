import { FILLER, type FormatReader, MAX_RECORD_LENGTH, parseJson, type RawRecord, TOO_LONG } from './entry.ts';

// zsh's history starts each line with its time.
const HISTORY_STAMP = /^: \d+:\d+;/;

export const readJsonLines: FormatReader = (text) =>
  eachLine(text, (content, line) => (FILLER.test(content) ? undefined : parseJson(content, line)));

/** One command a line. A backslash at the end continues it, as in a shell. */
export const readList: FormatReader = (text) => {
  let unfinished: { line: number; command: string } | undefined;
  return eachLine(text, (content, number) => {
    if (!unfinished && FILLER.test(content)) return undefined;
    const line = unfinished?.line ?? number;
    const command = unfinished ? `${unfinished.command}\n${content}` : content.replace(HISTORY_STAMP, '');
    unfinished = continues(content) && command.length < MAX_RECORD_LENGTH ? { line, command } : undefined;
    return unfinished ? undefined : { line, value: { command: command.trim() } };
  });
};

function continues(content: string): boolean {
  let backslashes = 0;
  while (content.at(-1 - backslashes) === '\\') backslashes++;
  return backslashes % 2 === 1;
}

async function* eachLine(
  text: AsyncIterable<string>,
  read: (content: string, line: number) => RawRecord | undefined,
): AsyncGenerator<RawRecord[]> {
  let line = 0;
  let partial = '';
  const itemsOf = (lines: string[]) =>
    lines
      .map((content) =>
        content.length > MAX_RECORD_LENGTH ? { line: ++line, fault: TOO_LONG } : read(content, ++line),
      )
      .filter((item) => item !== undefined);

  for await (const piece of text) {
    const lines = piece.split('\n');
    lines[0] = partial.length > MAX_RECORD_LENGTH ? partial : partial + lines[0];
    partial = lines.pop() ?? '';
    yield itemsOf(lines);
  }
  yield itemsOf([partial, '']);
}
