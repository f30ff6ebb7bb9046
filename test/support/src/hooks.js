import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { runCli } from './cli.js';
import { tempFolder, writeFiles } from './folders.js';

/** A repository in which `committed` is committed and `untracked` is not. */
export function tempRepository(committed, untracked = {}) {
  const cwd = tempFolder(committed);
  for (const line of ['init -q -b main', 'add .', 'commit -qm start --allow-empty']) {
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...line.split(' ')], { cwd });
  }
  writeFiles(cwd, untracked);
  return cwd;
}

/** The port, secrets and process id of the resident gate of a temp home. */
export function residentOf(home) {
  const [, port, hello, proof, pid] = readFileSync(join(home, '.shellgate/resident/address'), 'utf8').split(' ');
  return { port: Number(port), hello, proof, pid: Number(pid) };
}

/** Installs Claude Code's hook in a temp home, and calls the entry as Claude Code would. No tool is ever run. */
export async function installedHook({ project, homeFiles, install = runCli }) {
  const home = tempFolder(homeFiles);
  const cli = (words, options) => runCli(words, { cwd: project, ...options, env: { HOME: home, ...options?.env } });
  await install(['install', 'claude', '--no-sandbox'], { cwd: project, env: { HOME: home } });
  const { hooks } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8'));
  const [{ command: entry }] = hooks.PreToolUse[0].hooks;

  async function send(fields, variables) {
    const { stdout } = await execa('/bin/sh', ['-c', entry], {
      input: JSON.stringify({ session_id: 's', cwd: project, hook_event_name: 'PreToolUse', ...fields }),
      cwd: project,
      env: { PATH: process.env.PATH, HOME: home, SHELL: '/bin/bash', CLAUDE_PROJECT_DIR: project, ...variables },
      extendEnv: false,
    });
    return JSON.parse(stdout || '{}').hookSpecificOutput;
  }
  /** The decision and its reason, or `silent`. */
  async function before(tool_name, tool_input, variables) {
    const answer = await send({ tool_name, tool_input }, variables);
    return answer ? `${answer.permissionDecision} ${answer.permissionDecisionReason}` : 'silent';
  }
  const after = (tool_name, tool_input, tool_response, variables) =>
    send({ hook_event_name: 'PostToolUse', tool_name, tool_input, tool_response }, variables);
  return {
    home,
    entry,
    cli,
    send,
    before,
    after,
    judge: (command, variables) => before('Bash', { command }, variables),
  };
}
