import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { guardFilter } from '../bubblewrap/seccomp.ts';
import { architecture, syscallNumbers } from '../bubblewrap/syscalls.ts';
import type { Variables } from '../host.ts';
import { type Action, type Answer, READ_ONLY } from './actions.ts';
import type { WriteGuard } from './write-guard.ts';

export interface Supervision {
  readonly guard: WriteGuard;
  /** They travel here, as in the supervisor's own environment they could make it load code. */
  readonly argv: readonly string[];
  readonly env: Variables;
  /** Whether the supervisor stays for what the command leaves in the background. */
  readonly lingers: boolean;
}

/**
 * Talks to the supervisor in lines of hex fields. Gives the command's exit code if the supervisor outlives the command,
 * and otherwise never settles.
 */
export function superviseWrites(channel: Duplex, { guard, argv, env, lingers }: Supervision): Promise<number> {
  const say = (fields: readonly (string | number | Uint8Array)[]) => {
    const hex = fields.map((field) => Buffer.from(typeof field === 'number' ? `${field}` : field).toString('hex'));
    channel.write(`${hex.join(' ')}\n`);
  };
  const { O_DIRECTORY, O_NOFOLLOW } = architecture();
  channel.on('error', () => channel.destroy());
  say([guardFilter(), guard.watchedPattern, Number(lingers), O_DIRECTORY, O_NOFOLLOW, ...[...syscallNumbers()].flat()]);
  say(guard.watchedPaths);
  say(argv);
  say(Object.entries(env).flat());
  return new Promise((resolve) => {
    const lines = createInterface({ input: channel }).on('error', () => undefined);
    lines.on('line', async (line) => {
      const [action = '', path = '', detail = Buffer.alloc(0)] = line.split(' ').map((hex) => Buffer.from(hex, 'hex'));
      if (`${action}` === 'exit') return resolve(Number(`${path}`));
      const answer = await guard.decide(`${action}` as Action, `${path}`, detail).catch((): Answer => READ_ONLY);
      say([answer.kind, answer.errno ?? 0, answer.sibling?.name ?? '', answer.sibling?.content ?? '']);
    });
  });
}
