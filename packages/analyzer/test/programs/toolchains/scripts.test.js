import { describe, expect, test } from 'vitest';
import { effectsOf } from '../../support.js';

const manifest = (scripts, name = 'app') => JSON.stringify({ name, scripts });

function found(kind, command, files) {
  const effects = effectsOf(command, { files }).map((effect) => JSON.parse(effect));
  return effects.filter((effect) => effect.kind === kind).map((effect) => effect.path ?? effect.text ?? effect.target);
}

describe('package.json scripts', () => {
  test('run with their pre and post scripts', () => {
    const files = { 'package.json': manifest({ prebuild: 'rm a', build: 'rm b', postbuild: 'rm c', other: 'rm d' }) };
    expect(found('delete', 'npm run build', files)).toEqual(['/work/app/a', '/work/app/b', '/work/app/c']);
  });

  test.each(["npm run clean -- 'a; b'", "pnpm clean 'a; b'", "yarn clean 'a; b'", "bun run clean 'a; b'"])(
    'get further arguments as words: %s',
    (command) => {
      expect(found('delete', command, { 'package.json': manifest({ clean: 'rm' }) })).toEqual(['/work/app/a; b']);
    },
  );

  test("run in the manifest's folder", () => {
    expect(found('delete', 'cd src && npm test', { 'package.json': manifest({ test: 'rm a' }) })).toEqual([
      '/work/app/a',
    ]);
  });

  test.each([
    'pnpm --filter @app/web test',
    'pnpm -F ./packages/web exec rm a',
    'npm test -w packages/web',
    'yarn workspace @app/web test',
  ])('are found in a workspace package: %s', (command) => {
    const files = { 'packages/web/package.json': manifest({ test: 'rm a' }, '@app/web') };
    expect(found('delete', command, files)).toEqual(['/work/app/packages/web/a']);
  });

  test('are read from a file with a byte order mark and CRLF', () => {
    const files = { 'package.json': '\uFEFF{\r\n"scripts": {"test": "rm a"}\r\n}\r\n' };
    expect(found('delete', 'npm test', files)).toEqual(['/work/app/a']);
  });

  test.each(['{', 'null', '[]', '{"scripts": 3}', '{"scripts": {"test": 3}}'])('are unseen code in %s', (text) => {
    expect(found('run', 'npm test', { 'package.json': text })).toEqual(['/work/app']);
  });

  test('deploy when their name says so, though their text is not understood', () => {
    expect(found('remote', 'npm run deploy', { 'package.json': manifest({ deploy: 'shipit' }) })).toEqual(['deploy']);
  });
});

test("a project's unknown tool deploys when it is told to", () => {
  expect(found('remote', 'bundle exec mina staging deploy')).toEqual(['deploy']);
  expect(found('unknown', 'uv run mytool build --mode production')).toEqual([]);
});

test('a tool run in every package may reach any folder', () => {
  expect(found('delete', 'pnpm -r exec rm -r src')).toEqual(['/work/app/**/*/src']);
});
