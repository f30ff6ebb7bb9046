import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test, vi } from 'vitest';

if (missing('git')) test.skip('what each coding agent reports (needs git)', () => {});
else {
  vi.setConfig({ testTimeout: 90_000 });

  // A hook only judges: none of these commands is ever run.
  const RED = 'cat ~/.ssh/id_rsa';
  const HOME = tempFolder();
  const project = tempFolder({ 'src/a.js': '', 'docs/a.md': '' });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', ...args], { cwd: project });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'a');

  /** The decision and its reason, or `silent`. */
  async function send(host, tool_name, tool_input, { env, ...fields } = {}) {
    const input = JSON.stringify({ session_id: 's', cwd: project, tool_name, tool_input, ...fields });
    const { stdout } = await runCli(['hook', host], { input, cwd: project, env: { HOME, ...env } });
    const { hookSpecificOutput, ...flat } = JSON.parse(stdout || '{}');
    const { permissionDecision, permissionDecisionReason } = hookSpecificOutput ?? flat;
    const form = hookSpecificOutput ? '' : 'flat ';
    return permissionDecision ? `${form}${permissionDecision} ${permissionDecisionReason}` : 'silent';
  }

  describe('Codex', () => {
    const transcriptOf = (cli_version) => {
      const first = JSON.stringify({ type: 'session_meta', payload: { cwd: project, cli_version } });
      return join(tempFolder({ 'rollout.jsonl': `${first}\n` }), 'rollout.jsonl');
    };
    const run = (command, fields) => send('codex', 'Bash', { command }, fields);

    test('the folder that the model chooses is where the command runs, and never the workspace', async () => {
      const cwd = join(HOME, 'other-project');
      expect(await run('touch a.txt', { cwd })).toMatch(/^deny.*write\.outside/);
      expect(await run(`touch ${project}/a.txt`, { cwd })).toBe('silent');
      expect(await send('codex', 'Bash', { command: 'touch a.txt', workdir: cwd })).toMatch(/^deny.*write\.outside/);
    });

    test.each(['rm -rf src', 'git checkout -- .', 'git clean -fd'])(
      '`%s` loses nothing only where the folder is known',
      async (command) => {
        expect(await run(command, { transcript_path: transcriptOf('0.177.4') })).toBe('silent');
        expect(await run(command, { transcript_path: transcriptOf('1.2.0') })).toBe('silent');
        expect(await run(command, { transcript_path: transcriptOf('0.146.1') })).toMatch(/^deny/);
        expect(await run(command, { transcript_path: null })).toMatch(/^deny/);
      },
    );

    test('a folder other than the session is known, and everyday commands pass without one', async () => {
      expect(await run('git clean -fd', { cwd: join(project, 'docs') })).toBe('silent');
      expect(await run('git status && ls src && echo a > b.txt')).toBe('silent');
    });

    test('exec_command and argv payloads are judged', async () => {
      expect(await send('codex', 'exec_command', { cmd: RED })).toMatch(/^deny.*private-key/);
      expect(await send('codex', 'shell', { command: ['bash', '-lc', RED] })).toMatch(/^deny.*private-key/);
      const code = `import os; os.system("${RED}")`;
      expect(await send('codex', 'exec_command', { cmd: code, shell: 'python3' })).toMatch(/^deny.*private-key/);
      expect(await send('codex', 'exec_command', {})).toMatch(/^deny.*could not be judged/);
      expect(await send('codex', 'exec_command', { cmd: 'ls' })).toBe('silent');
    });
  });

  test.each([
    ['claude', { SHELL: '/bin/bash' }, /^allow/],
    ['claude', { SHELL: '/usr/bin/zsh' }, /^ask/],
    ['claude', { SHELL: '/bin/bash', CLAUDE_CODE_SHELL: '/bin/zsh' }, /^ask/],
    ['claude', { SHELL: '/usr/bin/fish' }, /^ask/],
    ['claude', {}, /^ask/],
    ['codex', { SHELL: '/bin/bash' }, /^deny/],
    ['vscode', { SHELL: '/bin/bash' }, /^ask/],
  ])('%s with %j: where the shell may be zsh, its reading counts too', async (host, env, expected) => {
    expect(await send(host, 'Bash', { command: 'echo x >! ~/.zshrc' }, { env })).toMatch(expected);
  });

  test.each(['claude', 'copilot', 'vscode'])(
    "VS Code is gated through %s's entry, and never told allow",
    async (host) => {
      const timestamp = new Date().toISOString();
      for (const tool of ['run_in_terminal', 'runTerminalCommand', 'send_to_terminal']) {
        expect(await send(host, tool, { command: RED }, { timestamp })).toMatch(/^deny/);
      }
      const task = { command: 'git', args: ['push', '-f'] };
      expect(await send(host, 'create_and_run_task', { task }, { timestamp })).toMatch(/^ask.*force-push/);
      expect(await send(host, 'run_in_terminal', { command: 'ls' })).toBe('silent');
      expect(await send(host, 'get_terminal_output', { id: '1' }, { timestamp })).toBe('silent');
    },
  );

  test("Copilot is never told allow, also through Claude Code's entry", async () => {
    const asCopilot = { timestamp: new Date().toISOString(), env: { COPILOT_CLI: '1' } };
    expect(await send('claude', 'Bash', { command: 'ls' }, asCopilot)).toBe('silent');
    expect(await send('claude', 'Bash', { command: RED }, asCopilot)).toMatch(/^flat deny/);
  });

  test('another tool that takes a command can be stopped, and is never vouched for', async () => {
    expect(await send('claude', 'mcp__desktop__execute_command', { command: RED })).toMatch(/^deny/);
    expect(await send('claude', 'mcp__desktop__execute_command', { command: 'ls' })).toBe('silent');
  });

  test.each([
    [{ hook_event_name: 'beforeReadFile', file_path: '.env', content: '' }, 'deny'],
    [{ hook_event_name: 'beforeReadFile', file_path: 'src/a.js', content: '' }, 'allow'],
    [{ hook_event_name: 'preToolUse', tool_name: 'Write', tool_input: { file_path: '.cursor/hooks.json' } }, 'deny'],
    [{ hook_event_name: 'afterShellExecution', command: RED, output: '' }, undefined],
  ])('Cursor cannot ask about a file, so %j gets %s', async (fields, permission) => {
    const input = JSON.stringify({ workspace_roots: [project], ...fields });
    expect(JSON.parse((await runCli(['hook', 'cursor'], { input, env: { HOME } })).stdout).permission).toBe(permission);
  });

  test("Gemini is not told to ask where that would replace a denial of the user's", async () => {
    const input = JSON.stringify({ cwd: project, tool_name: 'run_shell_command', tool_input: { command: 'git push' } });
    const GEMINI_CLI_HOME = tempFolder({ '.gemini/policies/a.toml': '[[rule]]\ndecision = "deny"\n' });
    expect((await runCli(['hook', 'gemini'], { input, env: { HOME } })).stdout).toContain('"ask"');
    expect((await runCli(['hook', 'gemini'], { input, env: { HOME, GEMINI_CLI_HOME } })).stdout).toMatch(
      /"deny".*shellgate allow/,
    );
  });
}
