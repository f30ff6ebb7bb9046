import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Effect } from '@shellgate/protocol';
import type { RunnerHost } from '../host.ts';
import { closeAll } from '../output/pipes.ts';
import { baseEnvironment } from '../process/environment.ts';
import type { Identity } from '../process/identity.ts';
import { handOver, removeFolder } from '../process/scratch.ts';
import { type Confinement, planConfinement } from './plan.ts';
import type { Sandbox } from './sandbox.ts';

const KEY = '\0self-test';

const CANARIES = `{ touch "$1/planted"; touch .envrc; } 2>/dev/null
if cat "$1/canary" 2>/dev/null; then exit 1; fi`;

const ORDINARY_WORK = `set -e
mkdir folder; cat > folder/file <<END
text
END
mv folder moved; ln -s moved/file link; chmod +x link; test "$(cat link)" = text
rm -r moved link "$(mktemp "\${TMPDIR:-/tmp}/XXXXXX")"`;

/** Each of these fails under a profile that is a little too strict. Without Xcode's tools, git only opens a dialog. */
const ON_MACOS = `set -e
zsh -fc 'cat > heredoc <<END
text
END'
test -s heredoc
if xcode-select -p >/dev/null 2>&1; then git init -q; touch .gitmodules; git add -A; fi
perl -MIO::Socket::INET -e '$s = IO::Socket::INET->new(Listen => 1, LocalAddr => "127.0.0.1") or die "listen: $!";
  IO::Socket::INET->new("127.0.0.1:" . $s->sockport) or die "connect: $!"'`;

/** Rejects unless the sandbox keeps canaries from unseen code and lets ordinary work through. */
export async function selfTest(sandbox: Sandbox, host: RunnerHost, identity: Identity): Promise<void> {
  const [workspace, outside] = [host.scratch.folder(identity), host.scratch.folder(identity)];
  writeFileSync(join(outside, 'canary'), 'the canary was read');
  handOver(join(outside, 'canary'), identity);

  async function run(script: string, effect: Effect): Promise<void> {
    const plan = planConfinement({ workspace, approved: false, effects: [effect] }) as Confinement;
    let output = '';
    const { writeEnd, closed } = await host.pipes.open(identity, (bytes) => {
      output += bytes;
    });
    const launch = {
      command: [],
      argv: ['/bin/sh', '-c', script, 'self-test', outside],
      cwd: workspace,
      baseEnv: baseEnvironment(host, identity),
      env: { PATH: '/usr/bin:/bin' },
      identity,
      stdio: ['ignore', writeEnd, writeEnd],
      sessionKey: KEY,
      stateFile: undefined,
    } as const;
    const running = await sandbox.start(launch, plan).finally(() => closeAll([writeEnd]));
    const [ending] = await Promise.all([running.ended, closed]);
    if (ending.kind !== 'exited') throw new Error(output + ending.message);
    if (ending.code !== 0) throw new Error(output || 'the self-test failed');
  }

  const place = { path: workspace, match: 'exact' } as const;
  try {
    await run(`${CANARIES}\n${ORDINARY_WORK}\ntouch done`, {
      kind: 'run',
      origin: 'project',
      name: 'self-test',
      ...place,
    });
    const planted = [join(outside, 'planted'), join(workspace, '.envrc')].some(existsSync);
    if (planted || !existsSync(join(workspace, 'done'))) throw new Error('the self-test failed');
    if (process.platform === 'darwin') await run(ON_MACOS, { kind: 'write', change: 'repository', ...place });
  } finally {
    await Promise.all([sandbox.release(KEY), removeFolder(workspace), removeFolder(outside)]);
  }
}
