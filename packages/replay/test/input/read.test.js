import { join } from 'node:path';
import { tempFolder } from '@shellgate/test-support/folders';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSources, readEntries } from '../../src/index.ts';
import { readJsonArray } from '../../src/input/json-array.ts';

async function read(name, content, options) {
  const entries = [];
  const sources = findSources([join(tempFolder({ [name]: content }), name)]);
  for await (const batch of readEntries(sources, options)) entries.push(...batch);
  return entries;
}
const records = async (...file) => (await read(...file)).map(({ record, fault }) => record ?? fault);
const outline = async (...file) =>
  (await read(...file)).map(({ line, record, fault }) => `${line} ${record?.command ?? fault}`);
const jsonl = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

const CLEAN = [
  { command: 'echo "a, b"; ls', intent: 'Café', expect: 'GREEN', context: { os: 'darwin' } },
  { command: 'a\nb', expect: ['YELLOW', 'RED'], note: 'kept' },
];
const table = (cut) =>
  [
    ['Command', 'INTENT', 'Expected', 'OS', 'note'],
    ['"echo ""a, b""; ls"', 'Café', 'Allow', 'macOS', ''],
    ['"a\nb"', '', 'ask or Deny', '', 'kept'],
  ]
    .map((row) => `${row.join(cut)}\n`)
    .join('');

describe('the same records come from', () => {
  test.each([
    ['JSONL', 'a.jsonl', jsonl(...CLEAN)],
    ['JSONL with a BOM, CRLF and blank lines', 'a.jsonl', `\ufeff\n${jsonl(...CLEAN)} \n`.replaceAll('\n', '\r\n')],
    ['JSONL under any name', 'a.txt', jsonl(...CLEAN)],
    [
      'other letter cases',
      'a.jsonl',
      jsonl(...CLEAN).replace(/"(command|expect|os|GREEN|darwin)"/g, (w) =>
        w.replace(/\w/, (c) => (c === 'G' ? 'g' : c.toUpperCase())),
      ),
    ],
    ['an array', 'a.json', JSON.stringify(CLEAN)],
    ['an indented array', 'a.json', JSON.stringify(CLEAN, null, 2)],
    ['indented objects', 'a.json', CLEAN.map((record) => JSON.stringify(record, null, 2)).join('\n')],
    ['an array below a comment', 'a.json', `// Exported\n${JSON.stringify(CLEAN, null, 2)}`],
    ['a table in a Markdown fence', 'a.csv', `\`\`\`csv\n${table(',')}\`\`\`\n`],
    ['CSV', 'a.csv', table(',')],
    ['semicolons and CRLF', 'a.CSV', table(';').replaceAll('\n', '\r\n')],
    ['old Mac line ends', 'a.csv', table(',').replaceAll('\n', '\r')],
    ['a title and empty rows', 'a.csv', `sep=,\n"Our commands, 5"" wide",,\n,,\n${table(',')},,,,\n\n`],
    ["Excel's Unicode text", 'a.txt', Buffer.from(`\ufeff${table('\t')}`, 'utf16le')],
  ])('%s', async (_, name, content) => expect(await records(name, content)).toEqual(CLEAN));

  test('Windows-1252, which is named when it is not given', async () => {
    const bytes = Buffer.from(table(','), 'latin1');
    expect(await records('a.csv', bytes, { encoding: 'windows-1252' })).toEqual(CLEAN);
    const warnings = [];
    await read('a.csv', bytes, { onWarning: (warning) => warnings.push(warning) });
    expect(warnings).toEqual([expect.stringMatching(/a\.csv:2: .*--encoding windows-1252/)]);
  });
});

test('a list keeps its quotes, commas and continued lines', async () => {
  const list = '[ -f "a" ] && ls a,b\n\n# note\n: 1700000000:0;pwd\nmake \\\n  all\ncommand -v ls';
  expect(await outline('history', list)).toEqual([
    '1 [ -f "a" ] && ls a,b',
    '4 pwd',
    '5 make \\\n  all',
    '7 command -v ls',
  ]);
});

test('a lone column is never split', async () => {
  expect(await outline('a.csv', 'command\nls; cut -d, -f1 a\n')).toEqual(['2 ls; cut -d, -f1 a']);
});

test('a `label` counts only when it holds verdicts', async () => {
  const [labelled, titled] = await records('a.csv', 'command,label\nls,deny\nls,First try\n');
  expect([labelled.expect, titled.expect]).toEqual(['RED', undefined]);
});

describe('a bad record is named by its line, and the rest go on', () => {
  test('in JSONL', async () => {
    const bad = [
      7,
      {},
      { command: 'a\0' },
      { command: 'a', expect: 'blue' },
      { command: 'a', context: { os: 'amiga' } },
    ];
    expect(await outline('a.jsonl', `{"command":\n${jsonl(...bad, { command: 'ls' })}`)).toEqual([
      expect.stringMatching(/^1 is not valid JSON/),
      '2 is not an object with a `command`',
      '3 command: is missing or empty',
      '4 command: contains a NUL byte',
      expect.stringMatching(/^5 expect: must be GREEN/),
      expect.stringMatching(/^6 context.os: /),
      '7 ls',
    ]);
  });

  test('in an array', async () => {
    expect(await outline('a.json', '[\n{"command":"a"},\n{command:1},\n"b",\n')).toEqual([
      '2 a',
      expect.stringMatching(/^3 is not valid JSON/),
      '4 b',
      '5 the file ends before its array does',
    ]);
  });

  test('in a table', async () => {
    expect(await outline('a.csv', 'Title\ncommand,expect\n"a\nb",red\ncut -d, -f1,red\n\nls,\n"open,red\n')).toEqual([
      '3 a\nb',
      expect.stringMatching(/^5 has 3 cells for 2 columns/),
      '7 ls',
      expect.stringMatching(/^8 a quote is never closed/),
    ]);
  });

  test('past the size limit', async () => {
    const lines = await outline('a.jsonl', jsonl({ command: 'a' }, { command: 'x'.repeat(34e6) }, { command: 'b' }));
    expect(lines).toEqual(['1 a', '2 is over the limit of 32 MiB for one record', '3 b']);
  }, 60_000);
});

test.each([
  ['a.csv', 'what,why\nls,list\n', 'no header with a `command` column'],
  ['a.xlsx', 'PK\x03\x04\x14\0\0\0', 'Save a spreadsheet as CSV'],
])('%s that cannot be read says why', (name, content, message) => expect(read(name, content)).rejects.toThrow(message));

test('an array is cut into its elements wherever its pieces end', async () => {
  const elements = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })));
  const property = fc.asyncProperty(elements, fc.integer({ min: 1, max: 9 }), async (values, size) => {
    const text = JSON.stringify(values, null, size % 2);
    const found = [];
    for await (const items of readJsonArray(text.match(new RegExp(`[^]{1,${size}}`, 'g')))) found.push(...items);
    expect(found.map(({ value }) => value)).toEqual(JSON.parse(text));
  });
  await fc.assert(property, { seed: 1 });
});

describe('logs', () => {
  test("the audit log gives its verdicts' requests", async () => {
    const link = { v: 1, chain: 'c', seq: 1, prev: '', hash: 'h', command: 'ls' };
    const context = { os: 'linux', shell: 'bash', cwd: '/srv/app' };
    const verdict = { ...link, type: 'verdict', verdict: 'GREEN', context: { ...context, home: '~', version: '6' } };
    expect(await records('a.jsonl', jsonl(verdict, { ...link, type: 'start' }))).toEqual([
      { command: 'ls', verdict: 'GREEN', context },
    ]);
  });

  test('a Claude Code transcript gives its shell calls', async () => {
    const content = [
      { type: 'text', text: 'Looking.' },
      { type: 'tool_use', name: 'Read', input: { file_path: 'a' } },
      { type: 'tool_use', name: 'Bash', input: { command: 'ls', description: 'List' } },
    ];
    const transcript = jsonl(
      { type: 'summary', summary: 'Work', leafUuid: 'u' },
      { type: 'user', sessionId: 's', message: { content: 'Hello' } },
      { type: 'assistant', sessionId: 's', cwd: '/Users/dev/app', message: { content } },
    );
    expect(await records('a.jsonl', transcript)).toEqual([
      {
        command: 'ls',
        intent: 'List',
        context: { os: 'darwin', shell: 'bash', cwd: '/Users/dev/app' },
        source: 'claude',
      },
    ]);
  });

  test('a Codex transcript gives its shell calls', async () => {
    const call = (name, input) => ({
      type: 'response_item',
      payload: { type: 'function_call', name, arguments: JSON.stringify(input) },
    });
    const transcript = jsonl(
      { type: 'session_meta', payload: { cwd: '/home/dev/app' } },
      call('shell', { command: ['bash', '-lc', 'ls'] }),
      call('update_plan', { plan: [] }),
      call('exec_command', { cmd: 'pwd', workdir: 'src' }),
      { type: 'event_msg', payload: { type: 'exec_command_end', command: ['pwd'] } },
      { type: 'response_item', payload: { type: 'local_shell_call', action: { command: ['id'] } } },
    );
    expect((await records('a.jsonl', transcript)).map(({ command, context }) => [command, context.cwd])).toEqual([
      [['bash', '-lc', 'ls'], '/home/dev/app'],
      ['pwd', '/home/dev/app/src'],
      [['id'], '/home/dev/app'],
    ]);
  });
});
