import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { guardFilter } from '../bubblewrap/seccomp.ts';
import { architecture, syscallNumbers } from '../bubblewrap/syscalls.ts';
import type { ProcessVariables } from '../host.ts';
import { type GuardAnswer, type PathOperation, READ_ONLY } from './actions.ts';
import type { WriteGuard } from './write-guard.ts';

export interface Supervision {
  readonly guard: WriteGuard;
  /** They travel here, as in the supervisor's own environment they could make it load code. */
  readonly argv: readonly string[];
  readonly env: ProcessVariables;
  /** Whether the supervisor stays for what the command leaves in the background. */
  readonly lingers: boolean;
}

export interface Channel {
  /** The command's exit code, if the supervisor outlives the command. Otherwise it never settles. */
  readonly reported: Promise<number>;
  /** All that the supervisor said has been read. */
  readonly closed: Promise<unknown>;
}

/** Talks to the supervisor in lines of hex fields. */
export function superviseWrites(channel: Duplex, { guard, argv, env, lingers }: Supervision): Channel {
  const say = (fields: readonly (string | number | Uint8Array)[]) => {
    const hex = fields.map((field) => Buffer.from(typeof field === 'number' ? `${field}` : field).toString('hex'));
    channel.write(`${hex.join(' ')}\n`);
  };
  const { O_DIRECTORY, O_NOFOLLOW } = architecture();
  channel.on('error', () => channel.destroy());
  const { pattern, paths, workspacePattern, secrets, unsharesFiles } = guard.watchList;
  const options = [pattern, workspacePattern, Number(unsharesFiles), Number(lingers)];
  say([guardFilter(), ...options, O_DIRECTORY, O_NOFOLLOW, ...[...syscallNumbers()].flat()]);
  say(paths);
  say(secrets);
  say(argv);
  say(Object.entries(env).flat());
  const lines = createInterface({ input: channel }).on('error', () => undefined);
  const reported = new Promise<number>((resolve) => {
    lines.on('line', async (line) => {
      const [first, ...fields] = line.split(' ').map((hex) => Buffer.from(hex, 'hex'));
      const [action, path, detail = Buffer.alloc(0)] = [`${first}`, `${fields[0]}`, fields[1]];
      if (action === 'exit') resolve(Number(path));
      else if (action === 'connect') guard.blocked.calledPorts.add(Number(path));
      else if (action === 'opened') guard.blocked.openedSecrets.add(path);
      else if (action === 'touched') for (const field of fields) guard.touched.add(field.toString('latin1'));
      else {
        const answer = await guard.decide(action as PathOperation, path, detail).catch((): GuardAnswer => READ_ONLY);
        say([answer.kind, answer.errno ?? 0, answer.sibling?.name ?? '', answer.sibling?.content ?? '']);
      }
    });
  });
  return { reported, closed: new Promise((resolve) => channel.on('end', resolve).on('close', resolve)) };
}
