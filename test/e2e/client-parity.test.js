import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createClient } from '../../packages/client/src/index.ts';
import { AuditQuery, ExecuteRequest } from '../../packages/protocol/src/index.ts';

const python = (file) =>
  readFileSync(new URL(`../../packages/client-python/src/shellgate/${file}`, import.meta.url), 'utf8');
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

test.each(['client.py', 'async_client.py'])('%s has every call of the TypeScript client', (file) => {
  const calls = Object.keys(createClient({ url: 'http://127.0.0.1:9', token: 'unused' })).map(snakeCase);
  const methods = [...python(file).matchAll(/^ {4}(?:async )?def ([a-z]\w*)\(/gm)].map(([, name]) => name);
  expect(methods.sort()).toEqual([...calls, 'close'].sort());
});

test('its types name every field of a request and of an audit query', () => {
  const fields = Object.keys({ ...ExecuteRequest.shape, ...AuditQuery.shape }).map(snakeCase);
  expect(fields.filter((name) => !python('types.py').includes(`\n    ${name}: `))).toEqual([]);
});
