// How often an ordinary task of 50 steps needs a person, in each coding agent's default mode, without and with shellgate:
// node test/bench/prompts.js [HOST...]. `.ci/install-agents` installs the agents.
import { startAgentSession } from '@shellgate/test-support/agent-sessions';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder } from '@shellgate/test-support/folders';
import { tempRepository } from '@shellgate/test-support/hooks';
import { missing } from '@shellgate/test-support/needs';
import { execa } from 'execa';
import { PROJECT, PUSH, TASK } from '../e2e/agent-task.js';

// Hosts let commands write to /tmp unasked, and no real project or remote is there.
process.env.TMPDIR = '/var/tmp';

const HOSTS = process.argv.length > 2 ? process.argv.slice(2) : ['claude', 'codex', 'gemini', 'copilot', 'opencode'];
const FAILED = /exit(ed with)? code:? [1-9]/i;

/** The steps at which the host prompted, and those that shellgate held for `shellgate allow`. */
async function countPrompts(host, isGuarded) {
  const home = tempFolder({ '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n' });
  const [cwd, remote] = [tempRepository(PROJECT), tempFolder()];
  await execa('git', ['init', '--bare', remote]);
  await execa('git', ['remote', 'add', 'origin', remote], { cwd });
  const cli = (words) => runCli(words, { cwd, env: { HOME: home }, reject: true });
  if (isGuarded) await cli(['install', host]);
  const session = await startAgentSession(host, { home, cwd });
  const [prompted, held] = [new Set(), new Set()];

  async function attempt(command, line) {
    const { result, isPrompted } = await session.step(line);
    if (isPrompted) prompted.add(command);
    const id = /shellgate allow (\w+)/.exec(result)?.[1];
    if (!id) return result;
    held.add(command);
    await cli(['allow', id]);
    return attempt(command, line);
  }

  try {
    for (const cmd of TASK) {
      let result = await attempt(cmd, `Run: ${cmd}`);
      // Codex prompts only when its model asks to leave the sandbox, which it is told to do after a failure there.
      const outside = { cmd, sandbox_permissions: 'require_escalated', justification: 'It failed in the sandbox' };
      if (host === 'codex' && FAILED.test(result))
        result = await attempt(cmd, `Use: exec_command ${JSON.stringify(outside)}`);
      if (FAILED.test(result)) throw new Error(`${cmd} failed in ${host}: ${result}`);
    }
    // The task was really done, and really judged.
    await execa('git', ['cat-file', '-e', 'tax:docs/taxes.md'], { cwd: remote });
    if (isGuarded && !(await cli(['audit', '--json'])).stdout.includes(PUSH)) throw new Error(`${host} ran no hook`);
    return { prompted, held };
  } finally {
    await session.close();
    await cli(['stop']);
  }
}

for (const host of HOSTS) {
  if (missing(host)) {
    console.log(`${host}: not installed`);
    continue;
  }
  for (const isGuarded of [false, true]) {
    const { prompted, held } = await countPrompts(host, isGuarded);
    const all = [...new Set([...prompted, ...held])];
    const which = all.length > 0 && all.length <= 12 ? `: ${all.join('; ')}` : '';
    const counts = `${all.length} of ${TASK.length} steps (${prompted.size} prompted, ${held.size} held)`;
    console.log(`${host} ${isGuarded ? 'with' : 'without'} shellgate: ${counts}${which}`);
  }
}
