import { expect, test } from 'vitest';
import { SettingsText } from '../../src/install/settings-text.ts';

test.each([
  ['{"a":[1,2]}', ['a', 1], '{"a":[1]}'],
  ['{"a":[1,2]}', ['a', 0], '{"a":[2]}'],
  ['{"a":[1,2,3]}', ['a', 1], '{"a":[1,3]}'],
  ['{"a":[1,]}', ['a', 0], '{"a":[]}'],
  ['{"a":1, /* b, */ "b":2}', ['b'], '{"a":1 /* b, */}'],
  ['{"a":1, // one\n"b":2}', ['b'], '{"a":1 // one\n}'],
])('removing from %j keeps the rest', (before, path, after) => {
  const settings = new SettingsText('file', before);
  settings.remove(path);
  expect(String(settings)).toBe(after);
});
