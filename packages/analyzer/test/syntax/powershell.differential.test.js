import { readFileSync } from 'node:fs';
import { missing } from '@shellgate/test-support/needs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareWithPwsh } from './pwsh-parser.js';

/** Each has a place, §, for more code. */
const FRAMES = [
  ...`echo (§)¦echo $(§)¦echo @(§)¦echo "a $(§) b"¦echo a$(§)b¦echo 'a'(§)¦echo a,(§)¦echo -x:(§)¦echo “$(§)”¦echo ‘a’; §¦§ | sort
  ¦pwd; §¦pwd && §¦pwd || §¦pwd & §¦& { § }¦. { § }¦1 | % { § }¦$a = §¦$a += §¦$a[(§)] = 1¦$a.b((§))¦$a.(§)¦[int](§)¦-not (§)
  ¦1 + (§)¦$a ? (§) : 2¦$a ?? (§)¦@{ a = § }¦@{ (§) = 1 }¦if (§) { }¦if (1) { } else { § }¦while (0) { § }¦do { § } until (1)
  ¦for (§; ; ) { }¦foreach ($a in §) { }¦switch (1) { (§) { } }¦switch (1) { default { § } }¦try { } catch [a] { § }¦trap { § }
  ¦function f { § }¦function g($a = (§)) { }; g 1¦{ param($a = (§)) }¦$b = { § }¦return §¦throw §¦pwd > (§)¦<# a #> §¦echo a#b; §
  ¦echo \`#; §¦echo "\`""; §¦echo 'a''b'; §¦echo --% a | §¦echo \${a b}; §¦class A { [void] b() { § } }`.split(/\s*¦/),
  '# a\r§',
  'echo a `\n b\n§',
  'pwd |\n§',
  'echo @"\n$(§)\n"@',
  "echo @'\n'\n'@; §",
];
const PIECES = [
  ...' \n\r;|&(){}[]\'"`#$@,.:=-<>%?*\\‘“–\u00a0',
  ' ',
  ' ',
  'pwd',
  ' pwd ',
  'echo ',
  '$a',
  '1',
  '$(',
  '<#',
  '#>',
  'if',
];

const nested = fc
  .array(fc.constantFrom(...FRAMES), { minLength: 1, maxLength: 3 })
  .map((frames) => frames.reduce((inner, frame) => frame.replace('§', () => inner), 'Get-Date'));
const damaged = fc
  .tuple(nested, fc.nat(), fc.constantFrom(...PIECES))
  .map(([text, at, piece]) => text.slice(0, at % text.length) + piece + text.slice(at % text.length));
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => `echo ${pieces.join('')} pwd`);

const cases = readFileSync(new URL('../../../../test/datasets/platforms.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line).command);

describe.skipIf(missing('pwsh'))("against PowerShell's own parser (needs pwsh)", () => {
  test('every command that it finds is found, or the text is marked as not understood', { timeout: 120_000 }, () => {
    const generated = [nested, damaged, noise].flatMap((texts) => fc.sample(texts, { seed: 7, numRuns: 500 }));
    const results = compareWithPwsh([...cases, ...generated]);

    expect(results.filter(({ result }) => result !== 'found' && result !== 'marked')).toEqual([]);
    // Marking everything would pass the check above.
    expect(results.filter(({ result }) => result === 'found').length).toBeGreaterThan(results.length * 0.8);
  });
});
