import { readdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Binding, digest } from '@shellgate/gate/internal';
import { attempt } from '@shellgate/protocol/plain';
import { makeFolder } from '@shellgate/store';
import type { HostVariables } from '../hosts/port.ts';
import type { Project } from '../project.ts';
import { residentFolder } from '../resident/address.ts';

/** A prompt of the host's may wait this long between the hook and the command. */
const LIFETIME_MS = 7 * 86_400_000;

/** The hook's word on one command. It is a file, so that it outlasts the gate that wrote it. */
export interface Ticket {
  readonly version: 1;
  /** A digest of the text. */
  readonly command: string;
  readonly sessionId: string | undefined;
  readonly project: Project;
  readonly gate: string;
  /** The hook said `allow`, so the host has asked nobody. */
  readonly vouched: boolean;
  /** For a command that must run in the sandbox: its verdict, and what that rested on, less the text. */
  readonly confined?: { readonly id: string; readonly binding: Binding };
}

/** The tickets of one agent: those of its process, and those of its session. In OpenCode each call has its own. The scripts in plugin/ look for the same. */
export class Tickets {
  readonly #folder: string;
  readonly #process: string;
  readonly #session: string;

  constructor(stateFolder: string, host: string, variables: HostVariables) {
    const { CLAUDE_PID = '', CLAUDE_CODE_SESSION_ID = '', SHELLGATE_CALL = '' } = variables;
    const [owner, session] =
      host === 'claude' ? [CLAUDE_PID, CLAUDE_CODE_SESSION_ID] : [SHELLGATE_CALL, SHELLGATE_CALL];
    this.#folder = join(residentFolder(stateFolder), 'tickets');
    this.#process = owner.replace(/[^\w-]/g, '');
    this.#session = session.replace(/[^\w-]/g, '');
  }

  issue(callId: string, ticket: Ticket): void {
    makeFolder(this.#folder);
    const draft = join(this.#folder, `.${process.pid}`);
    writeFileSync(draft, JSON.stringify(ticket), { mode: 0o600 });
    renameSync(draft, this.#pathOf(callId));
  }

  withdraw(callId: string): void {
    rmSync(this.#pathOf(callId), { force: true });
  }

  /**
   * The ticket for this text, the strictest if there are several. Without one, a ticket that the hook vouched for:
   * another hook may have rewritten that command into this. `useUp` throws if somebody else was quicker.
   */
  find(command: string | undefined): { readonly own?: Ticket; readonly open?: Ticket; useUp(): void } {
    const held = readdirSync(this.#folder)
      .filter((name) => name.startsWith(`${this.#process}.`) || name.includes(`.${this.#session}.`))
      .map((name) => join(this.#folder, name))
      .map((path) => ({ path, ticket: JSON.parse(readFileSync(path, 'utf8')) as Ticket }))
      .sort((a, b) => strictnessOf(b.ticket) - strictnessOf(a.ticket));
    const wanted = digest(command);
    const own = held.find(({ ticket }) => ticket.command === wanted);
    if (own) return { own: own.ticket, useUp: () => unlinkSync(own.path) };
    return { open: held.find(({ ticket }) => ticket.vouched)?.ticket, useUp: () => {} };
  }

  /** A command that the host then refused leaves its ticket behind. */
  dropExpired(): void {
    for (const name of attempt(() => readdirSync(this.#folder)) ?? []) {
      const path = join(this.#folder, name);
      if (Date.now() - statSync(path).mtimeMs > LIFETIME_MS) rmSync(path, { force: true });
    }
  }

  #pathOf(callId: string): string {
    return join(this.#folder, [this.#process, this.#session, digest(callId)].join('.'));
  }
}

function strictnessOf({ confined }: Ticket): number {
  return confined ? 2 - Number(confined.binding.job.approved) : 0;
}
