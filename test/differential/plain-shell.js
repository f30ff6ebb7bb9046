import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** One bash that lasts and has job control, as a coding agent's does. It and its jobs end with `close`. */
export function openPlainShell({ cwd, env, user }) {
  const loop = `set -m; while IFS= read -r -d '' line <&4; do eval "$line" 3>&- 4<&-; echo $? >&3; done`;
  const shell = spawn('bash', ['--noprofile', '--norc', '-c', loop], {
    ...user,
    cwd,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (output += text));
  const codes = createInterface({ input: shell.stdio[3] });
  return {
    async run(command) {
      output = '';
      shell.stdio[4].write(`${command}\0`);
      const [code] = await once(codes, 'line');
      // Lets a background job open its files.
      if (command.endsWith('&')) await sleep(300);
      return { exitCode: Number(code), output };
    },
    async close() {
      shell.stdio[4].write('for job in $(jobs -p); do kill -9 -- -$job; done; exit\0');
      await once(shell, 'exit');
    },
  };
}
