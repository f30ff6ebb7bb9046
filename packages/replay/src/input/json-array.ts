import { MAX_RECORD_LENGTH, parseJson, type RawRecord, TOO_LONG } from './entry.ts';

/**
 * The elements of a JSON array, or a run of indented objects as jq prints them. The text is only cut into elements
 * here, so that a broken one is reported with its line and the rest go on.
 */
export async function* readJsonArray(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let line = 1;
  let inList = false;
  let inString = false;
  let inComment = false;
  let escaped = false;
  let depth = 0;
  let element: { line: number; text: string } | undefined;

  for await (const piece of text) {
    const items: RawRecord[] = [];
    let start = 0;
    const finish = (end: number) => {
      if (element) items.push(itemOf(element.text + piece.slice(start, end), element.line));
      element = undefined;
    };
    for (let index = 0; index < piece.length; index++) {
      const character = piece[index];
      if (character === '\n') {
        line++;
        // No string spans lines, so a lost quote spoils one line only.
        inString = false;
        inComment = false;
      } else if (inComment || (!element && (character === '#' || character === '/' || character === '`'))) {
        inComment = true;
      } else if (inString) {
        inString = escaped || character !== '"';
        escaped = !escaped && character === '\\';
      } else if (depth === 0 && (character === ',' || character === ']' || (character === '[' && !inList))) {
        finish(index);
        if (character !== ',') inList = character === '[';
      } else if (character !== ' ' && character !== '\t') {
        if (!element) [element, start] = [{ line, text: '' }, index];
        if (character === '"') inString = true;
        else if (character === '{' || character === '[') depth++;
        else if (depth > 0 && (character === '}' || character === ']') && --depth === 0) finish(index + 1);
      }
    }
    if (element && element.text.length <= MAX_RECORD_LENGTH) element.text += piece.slice(start);
    yield items;
  }
  if (element) yield [itemOf(element.text, element.line)];
  else if (inList) yield [{ line, fault: 'the file ends before its array does' }];
}

function itemOf(text: string, line: number): RawRecord {
  if (text.length > MAX_RECORD_LENGTH) return { line, fault: TOO_LONG };
  const item = parseJson(text, line);
  return 'value' in item && typeof item.value === 'string' ? { line, value: { command: item.value } } : item;
}
