import { NO_FACTS } from '@shellgate/analyzer';
import { expect, test } from 'vitest';
import { codeOf } from './support.js';

const VALUE = 'Qx83mVb20LpTz7Kd';
const FILES = {
  'signing.properties': `storePassword=${VALUE}\nkeyAlias=upload`,
  'wp-config.php': `<?php\ndefine('DB_PASSWORD', '${VALUE}');`,
  'cache.conf': `requirepass ${VALUE}`,
  'api_token.txt': VALUE,
  'compose.yml': 'POSTGRES_PASSWORD: postgres',
  'ci.yml': `key: modules-${VALUE}`,
  '.env': `API_KEY=${VALUE}`,
  Makefile: 'include .env\nping:\n\tping-api $(API_KEY)\nall:\n\tcc a.c',
};
const textOf = (path) => FILES[path.replace('/work/app/', '')];
const facts = {
  ...NO_FACTS,
  readText: textOf,
  readSettings: textOf,
  typeOf: (path) => (textOf(path) ? 'file' : path === '/work/app' ? 'directory' : 'missing'),
  list: () => Object.keys(FILES).map((name) => ({ name, type: 'file' })),
};

test.each([
  'cat signing.properties',
  'head wp-config.php',
  'cat *.conf',
  'cat api_token.txt',
  'grep -i password signing.properties',
  'make -n ping',
  'python3 -c "from app.config import settings; print(settings.model_dump())"',
  'sqlite3 a.db "select name, refresh_token from accounts"',
])('%s shows a secret', (command) => expect(codeOf(command, { facts })).toBe('secret.show'));

test.each([
  'cat compose.yml ci.yml',
  'grep keyAlias signing.properties',
  'wc -l cache.conf',
  'make -n all',
  'sqlite3 a.db "select id, length(api_key), token_count from a where password is null"',
])('%s shows none', (command) => expect(codeOf(command, { facts })).toMatch(/^(allow|run\.project)$/));
