import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { openPlainShell } from './plain-shell.js';
import { differingPaths, snapshot } from './snapshot.js';

const NOBODY = 65_534;
const TIMEOUT_SECONDS = 600;
const anyoneReaches = (path) => (statSync(path).mode & 0o001) !== 0 && (path === '/' || anyoneReaches(dirname(path)));
const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
const folders = [dirname(process.execPath), ...process.env.PATH.split(delimiter)].filter(
  (folder) => existsSync(folder) && !folder.includes('node_modules') && (!user || anyoneReaches(folder)),
);

/** Whether the ordinary user that journeys run as lacks one of these programs. */
export function lacks(programs) {
  return !programs.every((name) => folders.some((folder) => existsSync(join(folder, name))) || existsSync(name));
}

/**
 * Runs a journey in plain bash and then, in the same folders, through the gate. A person approves whatever waits, and
 * after a difference the agent follows the hint. Gives a row for each command.
 */
export async function compare(journey) {
  const base = tempFolder();
  const home = join(base, 'home');
  const place = {
    project: join(home, 'project'),
    temp: `/tmp/journey-${randomUUID().slice(0, 8)}`,
    port: await freePort(),
    servicePort: await freePort(),
  };
  const steps = journey.steps(place);
  const passed = Object.entries(process.env).filter(([name]) => /CERT|_CA_|CAINFO|^(https?|no)_proxy$/i.test(name));
  const env = {
    ...Object.fromEntries(passed),
    PATH: folders.join(delimiter),
    HOME: home,
    LANG: 'C.UTF-8',
    GIT_EDITOR: 'true',
  };
  const trees = () => [
    ...readdirSync(home)
      .filter((name) => /^(project|remote)/.test(name))
      .map((name) => join(home, name)),
    `${place.temp}-tree`,
  ];

  async function inFreshProject(work) {
    mkdirSync(place.project, { recursive: true });
    writeFiles(home, { '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n' });
    writeFiles(place.project, journey.files(place));
    if (user) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, base]);
    const shell = openPlainShell({ cwd: place.project, env, user });
    try {
      const start = 'git init -q && git add -A && git commit -qm first && git clone -q --bare . ../remote.git';
      const { exitCode, output } = await shell.run(
        `${start} && git remote add origin ../remote.git\n${journey.setUp?.(place) ?? ''}`,
      );
      if (exitCode !== 0) throw new Error(`The set-up failed: ${output}`);
      return await work(shell);
    } finally {
      await shell.close();
      execFileSync('sh', ['-c', 'chmod -R u+w "$0"; rm -rf "$0" "$1"*', home, place.temp]);
    }
  }

  const expected = await inFreshProject(async (shell) => {
    const outcomes = [];
    for (const step of steps) outcomes.push({ ...(await shell.run(step.command ?? step)), tree: snapshot(trees()) });
    return outcomes;
  });
  return inFreshProject(async () => {
    const gate = await openGate(place.project, join(base, 'state'), env);
    try {
      const rows = [];
      for (const [index, step] of steps.entries()) rows.push(await rowFor(step, expected[index], gate, trees));
      return rows;
    } finally {
      await gate.stop();
    }
  });
}

async function rowFor(step, plain, gate, trees) {
  const { command = step, deservesQuestion = false, fails = false } = step;
  const differencesOf = ({ result }) => [
    ...(result?.exitCode === plain.exitCode ? [] : [`exit code ${result?.exitCode}, not ${plain.exitCode}`]),
    ...differingPaths(plain.tree, snapshot(trees())).slice(0, 5),
  ];
  const first = await gate.run(command);
  const differences = differencesOf(first);
  const hint = first.result?.hint;
  const remaining =
    differences.length > 0 && hint?.needs ? differencesOf(await gate.run(command, hint.needs)) : differences;
  const { verdict, code } = first.evaluation;
  return {
    command,
    differences,
    remaining,
    hint: hint?.message,
    stoppedNeedlessly: verdict !== 'GREEN' && !deservesQuestion && code,
    // Two runs that fail alike would agree and prove nothing.
    surprise:
      (plain.exitCode !== 0) !== fails && `exit code ${plain.exitCode} in plain bash: ${plain.output.slice(-300)}`,
    output:
      remaining.length > 0
        ? `${first.result?.stdout}${first.result?.stderr}${first.message ?? ''}`.slice(-500)
        : undefined,
  };
}

async function openGate(workspace, home, env) {
  const unset = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  const wrapper = user ? ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : [];
  const server = await startServer({ workspace, home, cwd: workspace, wrapper, env: { ...unset, ...env } });
  const asApprover = { token: server.tokens.approver };
  return {
    stop: server.stop,
    async run(command, needs) {
      const body = { command, needs, sessionId: 'journey', timeoutSeconds: TIMEOUT_SECONDS };
      let execution = (await server.request('POST', '/execute', { body })).body;
      const { id } = execution;
      if (execution.status !== 'pending') return execution;
      const { mayGrantAlways } = (await server.request('GET', `/approvals/${id}`, asApprover)).body;
      await server.request('POST', `/approvals/${id}/approve`, {
        ...asApprover,
        body: mayGrantAlways ? { grant: 'always' } : {},
      });
      do execution = (await server.request('GET', `/executions/${id}?wait=60`)).body;
      while (['pending', 'running'].includes(execution.status));
      return execution;
    },
  };
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function figures(rows) {
  const those = (test) => rows.filter(test);
  return {
    commands: rows.length,
    different: those(({ differences }) => differences.length > 0).map(({ command }) => command),
    unmended: those(({ remaining }) => remaining.length > 0),
    stoppedNeedlessly: those((row) => row.stoppedNeedlessly).map((row) => `${row.command} (${row.stoppedNeedlessly})`),
    needlessHints: those(({ hint, differences }) => hint && differences.length === 0).map(
      (row) => `${row.command}: ${row.hint}`,
    ),
    surprises: those(({ surprise }) => surprise).map(({ command, surprise }) => `${command}: ${surprise}`),
  };
}
