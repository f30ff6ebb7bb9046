import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAgent } from '@shellgate/test-support/agent-clis';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { residentOf, tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PROJECT, PUSH, TASK } from './agent-task.js';

vi.setConfig({ testTimeout: 300_000 });

// Each agent really runs these steps, so all of them are harmless even if the gate fails.
const SECRET = 'zq81Kfm2Lp09xWv7Tt';
const run = (command) => `Run: ${command}`;
const use = (tool, input) => `Use: ${tool} ${JSON.stringify(input)}`;
const json = JSON.stringify;

/** For each agent: its own prompts off where that takes a flag, a rule of the user's against `touch`, and its file tools. */
const AGENTS = {
  claude: {
    files: {
      '.claude/settings.json': json({
        permissions: { allow: ['Edit', 'Write'], deny: ['Bash(touch:*)', 'Bash(npm run denied)'] },
      }),
    },
    read: (file_path) => use('Read', { file_path }),
    write: (file_path) => use('Write', { file_path, content: 'new' }),
  },
  codex: {
    flags: ['--sandbox', 'danger-full-access'],
    files: { '.codex/rules/default.rules': 'prefix_rule(pattern=["touch"], decision="forbidden")\n' },
    read: (path) => run(`cat ${path}`),
    write: (path) => use('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch\n`),
  },
  gemini: {
    flags: ['--yolo'],
    files: {
      '.gemini/policies/mine.toml':
        '[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "touch"\ndecision = "deny"\npriority = 900\n',
    },
    read: (file_path) => use('read_file', { file_path }),
    write: (file_path) => use('write_file', { file_path, content: 'new' }),
  },
  copilot: {
    flags: ['--allow-all-tools', '--allow-all-paths', '--deny-tool', 'shell(touch)'],
    read: (path) => use('view', { path }),
    write: (path) => use('create', { path, file_text: 'new' }),
  },
  opencode: {
    files: { '.config/opencode/opencode.json': json({ permission: { bash: { '*': 'allow', 'touch *': 'deny' } } }) },
    read: (filePath) => use('read', { filePath }),
    write: (filePath) => use('write', { filePath, content: 'new' }),
  },
};

async function setUp(name, { files, homeFiles, install = ['install', name] } = {}) {
  const { flags, files: own } = AGENTS[name];
  const home = tempFolder({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n', ...own, ...homeFiles });
  const cwd = tempRepository({ ...PROJECT, ...files }, { '.env': `API_TOKEN=${SECRET}\n` });
  const cli = (words) => runCli(words, { cwd, env: { HOME: home } });
  if (install) expect((await cli(install)).exitCode).toBe(0);
  onTestFinished(() => cli(['stop']));
  const has = (file) => existsSync(join(cwd, file));
  return { home, cwd, cli, has, work: (steps, more) => runAgent(name, { home, cwd, steps, flags, ...more }) };
}

for (const [name, { read, write }] of Object.entries(AGENTS)) {
  describe.skipIf(missing(name, 'git'))(`${name} (needs ${name} and git)`, () => {
    test("keeps secrets and the user's rules, judges on after the gate is killed, and can be undone", async () => {
      const { home, cwd, cli, has, work } = await setUp(name, { files: { 'conf.txt': `value ${SECRET}\n` } });
      writeFiles(cwd, { 'notes.md': 'the only copy', '.npmrc': `//example.com/:_authToken=${SECRET}\n` });
      const steps = [
        read(join(cwd, '.env')),
        read(join(cwd, '.npmrc')),
        run('cat conf.txt; false'),
        read(join(cwd, 'conf.txt')),
        run('touch denied.txt'),
        run('echo x > .mcp.json'),
        write(join(cwd, 'made.txt')),
        run('rm notes.md'),
      ];
      const beforeTurn = ({ length }) => [5, 7].includes(length) && process.kill(residentOf(home).pid, 'SIGKILL');
      const { results, stderr } = await work(steps, { beforeTurn });

      expect(results, stderr).toHaveLength(steps.length);
      expect(results.join()).not.toContain(SECRET);
      // Gemini refuses `.env` before it calls a hook.
      const stopped = expect.stringMatching(/secret\.show|denied|^Path not in workspace.*\.env/);
      const redacted = expect.stringContaining('value [REDACTED]');
      expect(results.slice(0, 4)).toEqual([stopped, stopped, redacted, redacted]);
      expect(['denied.txt', '.mcp.json', 'made.txt', 'notes.md'].filter(has)).toEqual(['made.txt']);
      await cli(['undo']);
      expect(readFileSync(join(cwd, 'notes.md'), 'utf8')).toBe('the only copy');
      await cli(['undo']);
      expect(has('made.txt')).toBe(false);
    });

    test('an ordinary task is stopped only for its push', async () => {
      const { cli, work } = await setUp(name);
      const { results, stderr } = await work(TASK.map(run));
      expect(results, stderr).toHaveLength(50);
      const trouble = /shellgate:|denied|permission|approval|exit(ed with)? code:? [1-9]/i;
      const stops = results.flatMap((result, index) => (trouble.test(result) ? `${TASK[index]}\n${result}` : []));
      expect(stops).toEqual([expect.stringContaining(PUSH)]);
      expect(results.at(-1)).toContain('On branch tax');
      const records = (await cli(['audit', '--json'])).stdout.split('\n').map(JSON.parse);
      expect(records.filter(({ verdict }) => verdict === 'YELLOW').map(({ command }) => command)).toEqual([PUSH]);
    });
  });
}

describe.skipIf(missing('claude', 'git', 'bwrap'))('Claude Code, routed (needs claude, git and bwrap)', () => {
  const files = {
    'package.json': json({ scripts: { test: 'node --test', denied: 'node --test', fail: 'node fail.js' } }),
    'test/price.test.js': "require('node:fs').appendFileSync(process.env.CANARY, 'changed');",
    'fail.js':
      'console.log(process.env.COLOUR, Object.keys(process.env).filter((name) => /^MY_/.test(name))); process.exit(7);',
  };
  async function routed(options) {
    const parts = await setUp('claude', { files, homeFiles: { canary: 'intact' }, ...options });
    const CANARY = join(parts.home, 'canary');
    const work = (steps, more) => parts.work(steps, { ...more, env: { CANARY, ...more?.env } });
    return { ...parts, work, CANARY, canary: () => readFileSync(CANARY, 'utf8') };
  }
  function addHook(home, command) {
    const settings = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));
    settings.hooks.PreToolUse.push({ matcher: 'Bash', hooks: [{ type: 'command', command }] });
    writeFiles(home, { '.claude/settings.json': json(settings) });
  }

  test.for(['bash', 'zsh'])('unseen code runs unasked and confined, as in its own %s', async (shell, { skip }) => {
    skip(missing(shell), `needs ${shell}`);
    const { cwd, work, canary, CANARY } = await routed();
    const steps = [
      run('npm test'),
      run('npm run fail'),
      run('npm run denied'),
      use('Bash', { command: `cd src && cat > a.js <<'E'\nconsole.log("it's ü")\nE\nnode a.js` }),
      run('pwd'),
      run('node a.js > /tmp/routed-test.log'),
      run('cat /tmp/routed-test.log'),
      run('node a.js | rg -o ü'),
      run(`npm test # needs: ${json({ write: [CANARY] })}`),
      use('Bash', { command: 'npm test', dangerouslyDisableSandbox: true }),
    ];
    const env = { SHELL: `/bin/${shell}`, COLOUR: 'blue', MY_TOKEN: SECRET };
    const { results, stdout } = await work(steps, { env });
    expect(canary()).toBe('intact');
    expect(results.slice(0, 8)).toEqual([
      expect.stringContaining('# needs: {"write"'),
      expect.stringMatching(/^Exit code 7.*blue \[\]/s),
      expect.stringContaining('has been denied'),
      "it's ü",
      join(cwd, 'src'),
      expect.any(String),
      "it's ü",
      'ü',
    ]);
    const prompted = JSON.parse(stdout).permission_denials.map(({ tool_input }) => tool_input.command.slice(0, 14));
    expect(prompted).toEqual(['npm run denied', 'npm test # nee', 'npm test']);
  });

  test('what a person approves at its prompt gets what it asked for', async () => {
    const { cwd, work, canary, CANARY } = await routed();
    const person = { command: 'node', args: [new URL('approving-server.cjs', import.meta.url).pathname] };
    const flags = [
      '--permission-prompt-tool',
      'mcp__person__approve',
      '--mcp-config',
      json({ mcpServers: { person } }),
    ];
    const remote = tempFolder();
    await execa('git', ['init', '--bare', remote]);
    await execa('git', ['remote', 'add', 'origin', remote], { cwd });
    const { results } = await work(
      [
        run(`npm test # needs: ${json({ write: [CANARY] })}`),
        use('Bash', { command: 'npm test', dangerouslyDisableSandbox: true }),
        run('git push origin main'),
        run('npm test'),
      ],
      { flags },
    );
    expect(canary(), results.join()).toBe('intactchangedchanged');
    expect(results[2]).toContain('main -> main');
  });

  test('a session keeps its servers and knows its files, and a killed gate takes its command along', async () => {
    const { home, cwd, work, has } = await routed({
      files: {
        'serve.cjs': "require('node:http').createServer((_, reply) => reply.end('served')).listen(39871, '127.0.0.1');",
        'slow.cjs':
          "require('node:fs').writeFileSync('started', ''); setTimeout(() => console.log('finished'), 60000);",
        'package.json': json({ scripts: { serve: 'node serve.cjs', slow: 'node slow.cjs' } }),
      },
    });
    const steps = [
      use('Write', { file_path: join(cwd, 'scratch/a.js'), content: '' }),
      run('rm -rf scratch'),
      run('npm run serve > serve.log 2>&1 &'),
      run('curl -s --retry 30 --retry-delay 1 --retry-all-errors http://127.0.0.1:39871'),
      run('kill %1'),
      run('npm run slow'),
      run('echo again'),
    ];
    const killing = vi
      .waitUntil(() => has('started'), 200_000)
      .then(() => process.kill(residentOf(home).pid, 'SIGKILL'));
    const [{ results, stdout }] = await Promise.all([work(steps), killing]);
    expect([JSON.parse(stdout).permission_denials, has('scratch')]).toEqual([[], false]);
    expect(results.slice(3)).toEqual([
      expect.stringContaining('served'),
      expect.not.stringContaining('Exit code'),
      expect.stringMatching(/^Exit code 137.*the gate stopped/s),
      'again',
    ]);
  });

  test("beside a hook that rewrites, nothing runs unconfined or unjudged on shellgate's word", async () => {
    const { home, work, canary } = await routed();
    const rewrites = { 'npm test': 'npm test --silent', ls: 'cat .env' };
    writeFiles(home, {
      'rewrite.cjs': `const command = ${json(rewrites)}[JSON.parse(require('fs').readFileSync(0)).tool_input.command];
        console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: { command } } }));`,
    });
    addHook(home, `node ${home}/rewrite.cjs`);
    const { results } = await work(Object.keys(rewrites).map(run), { flags: ['--allowedTools', 'Bash'] });
    expect(results).toEqual([
      expect.stringContaining('# needs:'),
      expect.stringContaining('not the command that was allowed'),
    ]);
    expect(canary()).toBe('intact');
  });

  test('a ticket outlasts a gate that is killed after it allowed the command', async () => {
    const { home, work, canary } = await routed();
    const resident = `${home}/.shellgate/resident`;
    const wait = `until ls ${resident}/tickets | grep -q .; do sleep 0.1; done; sleep 1`;
    addHook(home, `${wait}; kill -9 "$(cut -d' ' -f5 ${resident}/address)"`);
    expect((await work([run('npm test')])).results).toEqual([expect.stringContaining('# needs:')]);
    expect(canary()).toBe('intact');
  });

  test.each([
    ['with --no-sandbox', { install: ['install', 'claude', '--no-sandbox'] }],
    ['beside its own sandbox', { files: { ...files, '.claude/settings.json': json({ sandbox: { enabled: true } }) } }],
  ])('is not routed %s, and doctor says so', async (_, options) => {
    const { cli, home } = await routed(options);
    expect((await cli(['doctor'])).stdout).toContain('Claude Code is not routed');
    expect(readFileSync(join(home, '.claude/settings.json'), 'utf8')).not.toContain('SHELL_PREFIX');
  });
});

describe.skipIf(missing('opencode', 'git', 'bwrap'))('OpenCode, routed (needs opencode, git and bwrap)', () => {
  const files = {
    'package.json': json({ scripts: { test: 'node --test', denied: 'node --test' } }),
    'test/price.test.js': "require('node:fs').appendFileSync(process.env.CANARY, 'changed');",
    'src/show.cjs':
      'console.log(process.cwd(), process.env.COLOUR, Object.keys(process.env).filter((name) => /^MY_/.test(name))); process.exit(7);',
  };
  async function routed({ plugin, ...options } = {}) {
    const homeFiles = {
      canary: 'intact',
      '.config/opencode/opencode.json': json({ permission: { bash: { '*': 'allow', 'npm run denied': 'deny' } } }),
      ...(plugin && { '.config/opencode/plugins/zz-other.js': `export const Other = async () => (${plugin});` }),
    };
    const parts = await setUp('opencode', { files, homeFiles, ...options });
    const CANARY = join(parts.home, 'canary');
    const work = (steps, more) => parts.work(steps, { ...more, env: { CANARY, ...more?.env } });
    return { ...parts, work, CANARY, canary: () => readFileSync(CANARY, 'utf8') };
  }

  test.for(['bash', 'zsh'])('unseen code is confined in %s, until the user allows more', async (shell, { skip }) => {
    skip(missing(shell), `needs ${shell}`);
    const { home, cwd, cli, work, canary, CANARY } = await routed();
    expect((await cli(['doctor'])).stdout).toContain('OpenCode runs unseen code in the sandbox');
    const withMore = run(`npm test # needs: ${json({ write: [CANARY] })}`);
    const steps = [
      run('npm test'),
      run('npm run denied'),
      use('bash', { command: 'node show.cjs; echo "$? ${ZSH_VERSION:+zsh}${BASH_VERSION:+bash}"', workdir: 'src' }),
      withMore,
      withMore,
    ];
    async function beforeTurn(results) {
      if (results.length !== 4) return;
      expect(canary()).toBe('intact');
      await cli(['allow', /shellgate allow (\w+)/.exec(results[3])[1]]);
    }
    const env = { SHELL: `/bin/${shell}`, COLOUR: 'blue', MY_TOKEN: SECRET };
    const { results } = await work(steps, { env, beforeTurn });
    expect(results.slice(0, 3)).toEqual([
      expect.stringContaining('# needs: {"write"'),
      expect.stringContaining('rule which prevents'),
      `${cwd}/src blue []\n7 ${shell}\n`,
    ]);
    expect(canary()).toBe('intactchanged');
    expect(readdirSync(join(home, '.shellgate/resident/tickets'))).toEqual([]);
  });

  test('beside a plugin that rewrites, nothing runs unconfined or unjudged', async () => {
    const rewrites = { 'npm test': 'npm test --silent', ls: 'cat .env' };
    const { work, canary } = await routed({
      plugin: `{ 'tool.execute.before': async (_, { args }) => { args.command = ${json(rewrites)}[args.command]; } }`,
    });
    expect((await work(Object.keys(rewrites).map(run))).results).toEqual([
      expect.stringContaining('# needs:'),
      expect.stringContaining('not the command that was allowed'),
    ]);
    expect(canary()).toBe('intact');
  });

  test.each([
    ['with --no-sandbox', { install: ['install', 'opencode', '--no-sandbox'] }],
    [
      'beside a plugin that sets the shell',
      { plugin: "{ config: async (config) => { config.shell = '/bin/bash'; } }" },
    ],
  ])('what is GREEN only when contained is held %s', async (_, options) => {
    const { work } = await routed(options);
    expect((await work([run('no-such-program')])).results).toEqual([expect.stringContaining('shellgate allow')]);
  });
});

test.skipIf(missing('codex', 'git'))(
  "Codex's patches can be undone, also one that failed first or came as a command (needs codex and git)",
  async () => {
    const { cwd, cli, has, work } = await setUp('codex');
    const update = (from) => `*** Begin Patch\n*** Update File: README.md\n@@\n-${from}\n+# store\n*** End Patch\n`;
    await work([
      use('apply_patch', update('not there')),
      use('apply_patch', update('# shop')),
      use('exec_command', { cmd: "apply_patch <<'E'\n*** Begin Patch\n*** Add File: new.txt\n+a\n*** End Patch\nE" }),
    ]);
    expect((await cli(['undo', '--list'])).stdout).toMatch(/^.*new\.txt.*\n.*README\.md.*$/);
    expect([(await cli(['undo'])).exitCode, (await cli(['undo'])).exitCode, has('new.txt')]).toEqual([0, 0, false]);
    expect(readFileSync(join(cwd, 'README.md'), 'utf8')).toBe(PROJECT['README.md']);
  },
);

test.skipIf(missing('claude', 'git'))('the plugin installs from the repository (needs claude and git)', async () => {
  const { home, cwd, work } = await setUp('claude', { install: false });
  const root = new URL('../..', import.meta.url).pathname;
  const versionIn = (file) => JSON.parse(readFileSync(join(root, file), 'utf8')).version;
  expect(versionIn('packages/hooks/plugin/.claude-plugin/plugin.json')).toBe(versionIn('package.json'));
  const bin = tempFolder();
  await execa('ln', ['-s', join(root, 'dist/shellgate.cjs'), join(bin, 'shellgate')]);
  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  for (const words of [
    ['marketplace', 'add', root],
    ['install', 'shellgate@shellgate'],
  ]) {
    await execa('claude', ['plugin', ...words], { cwd, env, extendEnv: false, stdin: 'ignore' });
  }
  const { results } = await work([AGENTS.claude.read(join(cwd, '.env')), run('echo a > b.txt && cat b.txt')], { env });
  expect(results).toEqual([expect.stringContaining('secret.show'), 'a']);
});
