import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRedactor } from '../src/index.ts';

const { redact, stream } = createRedactor(['own/secret value', '', 'abc']);
const filler = (length) => 'a1B2c3D4'.repeat(20).slice(0, length);
const pem = { type: 'pkcs8', format: 'pem' };
const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export(pem);

const HIDDEN = {
  [`a ghp_${filler(36)} b`]: 'a [REDACTED] b',
  [`id=AKIA${filler(16).toUpperCase()}`]: 'id=[REDACTED]',
  [`shellgate_${filler(43)}`]: '[REDACTED]',
  [`"sk-ant-api03-${filler(80)}"`]: '"[REDACTED]"',
  [`eyJ${filler(20)}.eyJ${filler(30)}.${filler(43)}`]: '[REDACTED]',
  'postgres://app:p@ss1@db/x': 'postgres://app:[REDACTED]@db/x',
  'redis://:hunter2@cache': 'redis://:[REDACTED]@cache',
  'curl -H "Authorization: Bearer abc.def-1" x': 'curl -H "Authorization: Bearer [REDACTED]" x',
  'curl -s -u me:hunter2 x': 'curl -s -u me:[REDACTED] x',
  "PGPASSWORD='hunter2' psql": "PGPASSWORD='[REDACTED]' psql",
  'login --password hunter2 --yes': 'login --password [REDACTED] --yes',
  'API_KEY=hunter2;touch x': 'API_KEY=[REDACTED];touch x',
  'cat TOKEN=hunter2/../notes': 'cat TOKEN=[REDACTED]/../notes',
  'TOKEN=hunter2$(touch x)': 'TOKEN=[REDACTED]$(touch x)',
  'own/secret value, own%2Fsecret%20value': '[REDACTED], [REDACTED]',
  [key]: '[REDACTED]\n',
  [JSON.stringify({ key })]: '{"key":"[REDACTED]\\n"}',
};

test.each(Object.entries(HIDDEN).map((pair) => pair.reverse()))('gives %j', (shown, text) => {
  expect(redact(text)).toBe(shown);
  expect(redact(shown)).toBe(shown);
});

test.each([
  'PASSWORD=$(cat file) run --password `cat file` --token "$TOKEN"',
  'curl -H "Authorization: Bearer $(touch x)" https://u:$(touch${IFS}x)@host',
  `echo "PASSWORD='"; touch x; echo "'"`,
  'echo -----BEGIN PRIVATE KEY-----; touch x; echo -----END PRIVATE KEY-----',
  'const token = getToken(); connect(password=password, API_KEY=os.environ["K"], TOKEN=read_token())',
  'MAX_TOKENS=4096 USE_TOKEN=true docker run -u 1000:1000 abc',
  'http://localhost:3000/@scope/name task-0123456789abcdef0123456789abcdef01234567',
])('leaves %s', (text) => expect(redact(text)).toBe(text));

test('leaves a lock file', () => {
  const lock = readFileSync(new URL('../../../pnpm-lock.yaml', import.meta.url), 'utf8');
  expect(redact(lock)).toBe(lock);
});

test('hides a key that is cut short or has a prefix on each line', () => {
  const lines = key.split('\n');
  const shown = redact(lines.map((line, n) => `id_rsa:${n}: ${line}`).join('\n') + lines.slice(0, 4).join('\n'));
  for (const line of lines.slice(1, -2)) expect(shown).not.toContain(line);
});

test('gives the same text however it is cut into pieces', () => {
  const parts = fc.array(fc.constantFrom(...Object.keys(HIDDEN), '\n', 'plain 😀', 'x '.repeat(9000)), {
    maxLength: 12,
  });
  const property = fc.property(parts, fc.integer({ min: 1, max: 3000 }), (chosen, size) => {
    const text = chosen.join(' ');
    const pieces = stream();
    let shown = '';
    for (let at = 0; at < text.length; at += size) shown += pieces.write(text.slice(at, at + size));
    expect(shown + pieces.end()).toBe(redact(text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
}, 60_000);

test.each(['x', 'ghp_', '-----BEGIN PRIVATE KEY-----', 'own/secret value'])('holds little of endless %s', (unit) => {
  const pieces = stream();
  for (let count = 0; count < 20; count++) pieces.write(unit.repeat(20_000));
  expect(pieces.end().length).toBeLessThan(40_000);
});
