import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exec, read, remove, write } from '../../../src/claims.ts';
import { effectsOf, resolved } from '../../support.js';

const PIECES = [...'/\\[]{}()<>|;,!$#"\' \n^1sywera=', '[:alpha:]', 'print', 'getline', 'system', 'ENVIRON', '\uFDD0'];

test.each([['sed'], ['awk'], ['perl', '-e'], ['ruby', '-e'], ['php', '-r']])('no text makes %s throw', (...words) => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 30 });
  const isRead = (text) => Array.isArray(resolved(exec([...words, text.join('')])));
  fc.assert(fc.property(texts, isRead), { seed: 1, numRuns: 500 });
});

test('a sed script or awk program in a file is read', () => {
  const files = { 'a.sed': '# w no\n/x/w out\n', 'a.awk': '# system("no")\nEND { system("rm b") }\n' };
  expect(effectsOf('sed -f a.sed', { files })).toEqual(resolved([read('a.sed'), write('out')]));
  expect(effectsOf('awk -f a.awk', { files })).toEqual(resolved([read('a.awk'), remove('b')]));
});

test('the word after -i is a suffix only to the sed of macOS', () => {
  const command = 'sed -i .bak -e p a.ts';
  expect(effectsOf(command, { os: 'darwin' })).toEqual(resolved([write('a.ts'), write('a.ts.bak')]));
  expect(effectsOf(command)).toEqual(resolved([write('.bak'), write('a.ts')]));
});

test('sed passes paths on only while it leaves lines unchanged', () => {
  expect(effectsOf("echo a | sed -n '1,20p' | xargs rm")).toEqual(resolved(remove('a')));
  expect(effectsOf("echo a | sed 's/a/b/' | xargs rm").join()).toContain('"kind":"unknown"');
});
