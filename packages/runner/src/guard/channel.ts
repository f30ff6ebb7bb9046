import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { guardFilter } from '../bubblewrap/seccomp.ts';
import { architecture, syscallNumbers } from '../bubblewrap/syscalls.ts';
import type { ProcessVariables } from '../host.ts';
import { type GuardAnswer, type PathOperation, READ_ONLY } from './actions.ts';
import { SUPERVISOR_SCRIPT } from './supervisor-script.ts';
import type { WriteGuard } from './write-guard.ts';

/** It travels through the channel, as in the supervisor's own environment its variables could make that load code. */
export interface GuardedCommand {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: ProcessVariables;
  readonly guard: WriteGuard;
}

export interface SupervisorOptions {
  /** Whether the supervisor stays for what the command leaves in the background. */
  readonly lingers: boolean;
  /** With these folders it stays for further commands too, for as long as none has changed anything in them. */
  readonly inventoried?: readonly string[];
}

/** How a command has ended. */
export interface Report {
  readonly code: number;
  /** It has left no process behind. */
  readonly isAlone: boolean;
}

/** Each gives nothing, or false, if the supervisor ends first. */
export interface Progress {
  readonly reported: Promise<Report | undefined>;
  /** The sandbox is as new, and waits for the next command. */
  readonly isIdle: Promise<boolean>;
}

type Fields = readonly (string | number | Uint8Array)[];

/** The options come with the script: what the first process read ahead from the channel, each supervisor would read again. */
export function supervisorWith({ lingers, inventoried = [] }: SupervisorOptions): string {
  const { O_DIRECTORY, O_NOFOLLOW } = architecture();
  const options = [guardFilter(), Number(lingers), O_DIRECTORY, O_NOFOLLOW, ...[...syscallNumbers()].flat()];
  return `${SUPERVISOR_SCRIPT}__END__\n${encoded([options, inventoried])}`;
}

function encoded(lines: readonly Fields[]): string {
  const hex = (field: Fields[number]) => Buffer.from(typeof field === 'number' ? `${field}` : field).toString('hex');
  return lines.map((fields) => `${fields.map(hex).join(' ')}\n`).join('');
}

/** Talks to the supervisor in lines of hex fields. */
export class Channel {
  readonly #stream: Duplex;
  #guard: WriteGuard | undefined;
  #onReport: (report?: Report) => void = () => {};
  #onIdle: (isIdle: boolean) => void = () => {};

  constructor(stream: Duplex) {
    this.#stream = stream;
    const onEnd = () => {
      this.#onReport();
      this.#onIdle(false);
    };
    stream
      .on('error', () => stream.destroy())
      .on('end', onEnd)
      .on('close', onEnd);
    createInterface({ input: stream })
      .on('error', () => undefined)
      .on('line', (line) => this.#hear(line));
  }

  get isOpen(): boolean {
    return this.#stream.readable;
  }

  /** The supervisor gets the command ready, and starts nothing yet. */
  announce({ argv, cwd, env, guard }: GuardedCommand): this {
    this.#guard = guard;
    const { pattern, paths, workspacePattern, secrets, unsharesFiles } = guard.watchList;
    const variables = Object.entries({ PWD: cwd, ...env }).flat();
    this.#say([cwd, ...argv], variables, [pattern, workspacePattern, Number(unsharesFiles)], paths, secrets);
    return this;
  }

  /** Starts the command that was announced. */
  start(): Progress {
    this.#say([]);
    return {
      reported: new Promise((resolve) => {
        this.#onReport = resolve;
      }),
      isIdle: new Promise((resolve) => {
        this.#onIdle = resolve;
      }),
    };
  }

  /** A supervisor that waits for a command then ends. */
  close(): void {
    this.#stream.destroy();
  }

  #say(...lines: Fields[]): void {
    this.#stream.write(encoded(lines));
  }

  async #hear(line: string): Promise<void> {
    const guard = this.#guard;
    if (!guard) return;
    const [first, ...fields] = line.split(' ').map((hex) => Buffer.from(hex, 'hex'));
    const [action, path, detail = Buffer.alloc(0)] = [`${first}`, `${fields[0]}`, fields[1]];
    if (action === 'exit') this.#onReport({ code: Number(path), isAlone: `${detail}` === '1' });
    else if (action === 'idle') this.#onIdle(true);
    else if (action === 'connect') guard.blocked.calledPorts.add(Number(path));
    else if (action === 'opened') guard.blocked.openedSecrets.add(path);
    else if (action === 'touched') for (const field of fields) guard.touched.add(field.toString('latin1'));
    else {
      const answer = await guard.decide(action as PathOperation, path, detail).catch((): GuardAnswer => READ_ONLY);
      this.#say([answer.kind, answer.errno ?? 0, answer.sibling?.name ?? '', answer.sibling?.content ?? '']);
    }
  }
}
