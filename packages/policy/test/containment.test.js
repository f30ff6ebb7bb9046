import { expect, test } from 'vitest';
import { rule } from './support.js';

const contained = (command, options) => rule(command, { containment: 'contained', ...options }).outcome;

test.each([
  ['ls', 'allow'],
  ['npm test', 'contain'],
  ['fasttext supervised -input a.txt', 'contain'],
  ['cargo kani', 'contain'],
  ['rm data/shop.db', 'contain'],
  ['sort --frobnicate a', 'escalate'],
  ['fasttext; git fetch', 'escalate'],
  ['fasttext; curl localhost:5432', 'escalate'],
  ['fasttext; git push', 'ask'],
  ['sort a > a', 'ask'],
])('contained, %s is %s', (command, outcome) => expect(contained(command)).toBe(outcome));

test('an unknown program is left to a model, and needs a loopback of its own', () => {
  expect(contained('fasttext', { hasModel: true })).toBe('escalate');
  expect(contained('fasttext', { context: { os: 'darwin' } })).toBe('escalate');
  expect(contained('fasttext', { needs: { network: true } })).toBe('ask');
});

test.each(['production', 'paranoid'])('%s gains nothing from containment', (profile) => {
  for (const command of ['fasttext', 'npm test', 'rm data/shop.db'])
    expect(contained(command, { settings: { profile } })).toBe(rule(command, { settings: { profile } }).outcome);
});

test('a variable that changes what runs is unseen code', () => {
  expect(rule('LD_PRELOAD=./x.so ls').unseenCode).toBe(true);
});
