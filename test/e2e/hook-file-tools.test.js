import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@shellgate/test-support/folders';
import { installedHook, tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';

if (missing('git')) test.skip("a coding agent's file tools (needs git)", () => {});
else {
  vi.setConfig({ testTimeout: 90_000 });

  const SECRET = 'zq81Kfm2Lp09xWv7Tt';
  const project = tempRepository(
    { '.gitignore': '.env\n', 'src/a.js': 'let total;\n', 'notes.txt': `The value is ${SECRET}\n` },
    { '.env': `API_TOKEN=${SECRET}\n` },
  );
  symlinkSync('.env', join(project, 'settings.txt'));
  const policy = 'rules: [{ action: deny, path: "src/frozen/**" }]\nsecretPaths: [private.txt]';
  const { home, cli, before, after } = await installedHook({
    project,
    homeFiles: { '.shellgate/policy.yaml': policy },
  });
  afterAll(() => cli(['stop']));
  const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

  test.each([
    ['Read', { file_path: `${project}/.env` }, /^ask.*secret\.show/],
    ['Read', { file_path: 'settings.txt' }, /^ask.*secret\.show/],
    ['Read', { file_path: 'src/../private.txt' }, /^ask.*secret\.show/],
    ['Read', { file_path: '~/.ssh/id_ed25519' }, /^deny.*private-key/],
    ['Read', { file_path: `${home}/.shellgate/policy.yaml` }, /^deny.*gate\.tamper/],
    ['Read', {}, /^deny.*names no file/],
    ['Grep', { pattern: '.', path: '.env' }, /^ask.*secret/],
    ['Grep', { pattern: 'TOKEN', glob: '.env*' }, /^ask.*secret/],
    ['Glob', { pattern: '*', path: `${home}/.shellgate` }, /^deny.*gate\.tamper/],
    ['Write', { file_path: `${home}/.shellgate/policy.yaml`, content: '' }, /^deny.*gate\.tamper/],
    ['Write', { file_path: '.env', content: '' }, /^ask.*secret\.change/],
    ['Write', { file_path: '/opt/elsewhere/a.txt', content: '' }, /^ask.*write\.outside/],
    ['Write', { file_path: 'src/frozen/b.js', content: '' }, /^deny.*policy\.deny/],
    ['Write', { file_path: 'notes.txt', content: 'The value is [REDACTED]\n' }, /^deny.*stands for a secret/],
    ['Edit', { file_path: '.claude/settings.json' }, /^ask.*runs-later/],
    ['Edit', { file_path: `${home}/.claude/settings.json` }, /^ask.*runs-later/],
    ['Edit', { file_path: '.git/hooks/pre-commit' }, /^ask.*runs-later/],
    ['write', { filePath: 'opencode.json' }, /^ask.*runs-later/],
    ['write', { filePath: '.opencode/opencode.jsonc' }, /^ask.*runs-later/],
    ['write_file', { file_path: '.gemini/policies/mine.toml' }, /^ask.*runs-later/],
    ['create', { path: '.github/copilot/settings.json' }, /^ask.*runs-later/],
    ['editFiles', { files: ['.vscode/settings.json'] }, /^ask.*runs-later/],
    ['readFile', { filePath: '.env' }, /^ask.*secret\.show/],
    ['copilot_findTextInFiles', { query: 'TOKEN', includePattern: '.env' }, /^ask.*secret\.show/],
    ['NotebookEdit', { notebook_path: '/opt/a.ipynb' }, /^ask.*write\.outside/],
    [
      'apply_patch',
      { command: patch('*** Add File: a', '+a', '*** Update File: .husky/pre-push') },
      /^ask.*runs-later/,
    ],
    ['apply_patch', { input: patch('*** Update File: src/a.js', '*** Move to: /opt/a.js') }, /^ask.*outside/],
    ['apply_patch', { patchText: patch('*** Delete File: .env') }, /^ask.*secret\.change/],
    ['read_file', { filePath: `file://${project}/.env` }, /^ask.*secret\.show/],
    ['read_many_files', { include: ['src/a.js', '.env'] }, /^ask.*secret\.show/],
    ['multi_replace_string_in_file', { replacements: [{ filePath: 'a' }, { filePath: '.mcp.json' }] }, /^ask/],
    ['grep', { pattern: 'x', paths: [`${home}/.ssh/id_rsa`] }, /^deny.*private-key/],
  ])('%s %j is stopped', async (tool, input, expected) => {
    expect(await before(tool, input)).toMatch(expected);
  });

  test.each([
    ['Read', { file_path: 'src/a.js' }],
    ['Read', { file_path: '/etc/hosts' }],
    ['Read', { file_path: "-it's $(odd) *.txt" }],
    ['Grep', { pattern: '-total', glob: '*.{js,ts}' }],
    ['Glob', { pattern: '**/*' }],
    ['Write', { file_path: 'src/new.js', content: '// [REDACTED]' }],
    ['Write', { file_path: '/tmp/scratch.py', content: '' }],
    ['Write', { file_path: `${home}/.claude/plans/plan.md`, content: '' }],
    ['apply_patch', { command: patch('*** Delete File: src/a.js') }],
    ['WebFetch', { url: 'https://example.com' }],
  ])("%s %j is left to the host's rules", async (tool, input) => {
    expect(await before(tool, input)).toBe('silent');
  });

  test.each(['profile: paranoid', 'profile: production', 'mode: allow-list'])(
    'an edit is left alone under %s',
    async (text) => {
      writeFiles(home, { 'other.yaml': text });
      expect(await before('Edit', { file_path: 'src/a.js' }, { SHELLGATE_POLICY: `${home}/other.yaml` })).toBe(
        'silent',
      );
    },
  );

  describe('output', () => {
    const shown = `a ${SECRET} b`;
    const [command, cwd] = ['cat notes.txt', project];
    test("loses the workspace's and the user's secrets, and is otherwise left alone", async () => {
      const response = { stdout: `${shown} hunter2hunter2`, stderr: '', isImage: false };
      expect((await after('Bash', { command }, response, { DB_PASSWORD: 'hunter2hunter2' })).updatedToolOutput).toEqual(
        {
          ...response,
          stdout: 'a [REDACTED] b [REDACTED]',
        },
      );
      expect(await after('Bash', { command }, { stdout: 'a b' })).toBeUndefined();
    });

    test.each([
      ['codex', { hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command }, tool_response: shown }],
      [
        'gemini',
        {
          hook_event_name: 'AfterTool',
          tool_name: 'read_file',
          tool_input: { file_path: 'a' },
          tool_response: { llmContent: shown },
        },
      ],
      [
        'gemini',
        {
          hook_event_name: 'AfterTool',
          tool_name: 'replace',
          tool_input: { file_path: 'a' },
          tool_response: { llmContent: shown },
        },
      ],
      ['copilot', { toolName: 'read_bash', toolArgs: {}, toolResult: { textResultForLlm: shown } }],
      [
        'opencode',
        { hook_event_name: 'PostToolUse', tool_name: 'bash', tool_input: { command }, tool_response: shown },
      ],
    ])('is replaced in %s', async (host, fields) => {
      const { stdout } = await cli(['hook', host], { input: JSON.stringify({ cwd, ...fields }) });
      expect(stdout).toContain('a [REDACTED] b');
      expect(stdout).not.toContain(SECRET);
    });
  });

  describe.each([
    ['with the resident gate', {}, true],
    ['without it', { SHELLGATE_RESIDENT: 'off' }, true],
    ['with an entry that is not told of ends', {}, false],
  ])('undo %s', (_, variables, tellsOfEnds) => {
    test('has edits and commands in one history', async () => {
      const project = tempRepository({ 'a.txt': 'one' }, { 'notes.md': 'only copy' });
      const { cli, before, after } = await installedHook({ project });
      onTestFinished(() => cli(['stop']));
      async function step(tool, input, act) {
        expect(await before(tool, input, variables)).toMatch(/^(allow|silent)/);
        act();
        if (tellsOfEnds) await after(tool, input, {}, variables);
      }
      await step('Bash', { command: 'rm notes.md' }, () => rmSync(join(project, 'notes.md')));
      await step('Edit', { file_path: 'a.txt' }, () => writeFiles(project, { 'a.txt': 'two' }));
      await cli(['stop']);

      expect((await cli(['undo', '--list'])).stdout).toMatch(/file:write a\.txt.*rm notes\.md/s);
      await cli(['undo']);
      expect([readFileSync(join(project, 'a.txt'), 'utf8'), existsSync(join(project, 'notes.md'))]).toEqual([
        'one',
        false,
      ]);
      await cli(['undo']);
      expect(readFileSync(join(project, 'notes.md'), 'utf8')).toBe('only copy');
    });
  });
}
