import { describe, expect, test } from 'vitest';
import { analyze } from '../../../src/analyze.ts';
import { CONTEXT, factsOf } from '../../support.js';

/** The effects of a command in a workspace that holds only these entries and files. */
function effectsAmong(command, types, files = {}) {
  const typeOf = (path) => types[path.slice(CONTEXT.cwd.length + 1)] ?? 'missing';
  return analyze({ command, context: CONTEXT }, { ...factsOf(files), typeOf }).parts.flatMap((part) => part.effects);
}

const kindsAmong = (...args) => effectsAmong(...args).map(({ kind }) => kind);

describe('a lone operand of checkout', () => {
  test('is a path when one has that name, however much it looks like a branch', () => {
    expect(effectsAmong('git checkout feature/login', { 'feature/login': 'directory' })).toContainEqual(
      expect.objectContaining({ kind: 'discard', path: '/work/app/feature/login' }),
    );
  });

  test.each(['src', 'upgrade-next.js'])('%s is a branch when no path has that name', (name) => {
    expect(kindsAmong(`git checkout ${name}`, {})).toEqual(['write']);
  });
});

test('the top of a repository inside the workspace is its own folder', () => {
  const command = 'cd api/src && cat "$(git rev-parse --show-toplevel)/a.txt"';
  const types = { api: 'directory', 'api/src': 'directory', 'api/.git': 'directory' };
  expect(effectsAmong(command, types).at(-1)).toMatchObject({ kind: 'read', path: '/work/app/api/a.txt' });
});

test('a patch file is read for the paths that it writes', () => {
  const files = { 'fix.patch': '--- a/.mcp.json\r\n+++ b/.mcp.json\r\n@@ -1 +1 @@\r\n' };
  expect(effectsAmong('git apply fix.patch', {}, files)).toContainEqual(
    expect.objectContaining({ kind: 'write', change: 'content', path: '/work/app/.mcp.json' }),
  );
});

test.each([
  ['{ viewer { login } }', false],
  ['mutation { deleteIssue }', true],
  [undefined, true],
])('the GraphQL file %s changes the remote: %s', (content, changes) => {
  const kinds = kindsAmong('gh api graphql -F query=@q.graphql', {}, { 'q.graphql': content });
  expect(kinds.includes('remote')).toBe(changes);
});
