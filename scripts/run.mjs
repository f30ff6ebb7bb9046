// Lets `npm start`, `npm test` and an install from git work with only Node and npm: fetches the pinned pnpm, installs
// the workspace and hands the task to turbo.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const [task, ...taskArguments] = process.argv.slice(2);

if (task === 'prepare') {
  // pnpm runs `prepare` after each install, including the one below.
  if (!process.env.npm_config_user_agent?.startsWith('pnpm')) runTask('declare');
} else {
  runTask(task, taskArguments);
}

function runTask(name, extra = []) {
  // A build needs none of the agent frameworks and browser drivers that the examples and tests bring.
  const scope = ['bundle', 'declare'].includes(name) ? ['--filter=shellgate', '--filter=@shellgate/cli...'] : [];
  pnpm('install', ...scope, '--frozen-lockfile', '--prod=false', '--reporter=append-only', '--loglevel=error');
  pnpm('exec', 'turbo', 'run', name, '--concurrency=2', '--continue=dependencies-successful', ...extra);
}

function pnpm(...pnpmArguments) {
  const { packageManager } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
  // A global or dry-run install exports these, and they would redirect the inner one.
  const leaked = /^npm_config_(global|prefix|location|omit|dry_run|json|install_links)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !leaked.test(name)));
  const { status } = spawnSync('npx', ['--yes', packageManager, ...pnpmArguments], {
    cwd: root,
    env: { ...env, TURBO_TELEMETRY_DISABLED: '1' },
    // `npm pack` prints the tarball's name on stdout, so a build that it starts stays off it.
    stdio: ['ignore', task === 'prepare' ? 2 : 1, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}
