import { type AuditEntry, GateError, type KeyChange, type RunResult, type Undo } from '@shellgate/protocol';
import { decisionEntry, outcomeEntry } from '../audit/execution-entries.ts';
import type { GateEvents } from '../port.ts';
import type { Resources } from '../resources.ts';
import { countRefusal } from '../standing/bars.ts';
import { keys } from '../storage/keys.ts';
import { Announcer } from './announcer.ts';
import { consequences, historyLifetimeMs, isRefusal } from './consequences.ts';
import type { Presence } from './presence.ts';
import { type ExecutionRecord, isOverdue, NO_OUTPUT, type OpenEntry, withOutput } from './record.ts';
import { advance, type Transition } from './state-machine.ts';

export interface TransitionOptions {
  /** Committed with the step, or not at all. */
  readonly changes?: readonly KeyChange[];
}

const MAX_INLINE_OUTPUT = 4096;
/** The caller that waits for a run is answered from memory, which keeps the store's pages out of it. */
const RECENT_OUTPUTS = 8;
const ID = /^[\w-]{1,64}$/;

/** The stored executions. Every change is one compare-and-set, so of any racing steps exactly one is taken. */
export class Ledger {
  readonly announcer: Announcer;
  readonly #resources: Resources;
  readonly #presence: Presence;
  readonly #recentOutputs = new Map<string, Pick<RunResult, 'stdout' | 'stderr'>>();

  constructor(resources: Resources, presence: Presence) {
    this.#resources = resources;
    this.#presence = presence;
    this.announcer = new Announcer(resources.events);
  }

  /** False if a condition among `changes` fails. */
  create(record: ExecutionRecord, changes: readonly KeyChange[]): Promise<boolean> {
    return this.#commit(record, undefined, { changes });
  }

  async find(id: string): Promise<ExecutionRecord | undefined> {
    const record = (await this.#read(id))?.record;
    return record && this.#withItsOutput(record);
  }

  async findWithoutOutput(id: string): Promise<ExecutionRecord | undefined> {
    const record = (await this.#read(id))?.record;
    return record && withOutput(record, NO_OUTPUT);
  }

  /** Without `undone`, the undo has been taken back. */
  async noteUndo(id: string, undone: Undo | undefined): Promise<void> {
    const { settings, store } = this.#resources;
    for (let stored = await this.#read(id); stored; stored = await this.#read(id)) {
      const { text, record } = stored;
      const value = JSON.stringify({ ...record, approval: { ...record.approval, undone } });
      const lifetimeMs = record.stage === 'ended' ? historyLifetimeMs(settings) : undefined;
      if (await store.commit([{ key: keys.execution(id), expected: text, value, lifetimeMs }])) return;
    }
  }

  /** Gives the record as it then stands, and whether this call changed it. */
  async take(
    id: string,
    step: Transition,
    along: TransitionOptions = {},
  ): Promise<{ taken: boolean; record: ExecutionRecord }> {
    while (true) {
      const stored = await this.#read(id);
      if (!stored) throw noSuchExecution();
      const next = advance(stored.record, step);
      if (!next) return { taken: false, record: await this.#withItsOutput(stored.record) };
      if (await this.#commit(next, stored, along)) return { taken: true, record: next };
    }
  }

  /** The record as a failover of the store would leave it. Rejects while that cannot be told. */
  async findReplicated(id: string): Promise<ExecutionRecord | undefined> {
    const text = await this.#resources.stores.state.getReplicated(keys.execution(id));
    return text === undefined ? undefined : JSON.parse(text);
  }

  async listOpen(): Promise<OpenEntry[]> {
    return (await this.#resources.store.list(keys.open())).map(([, text]) => JSON.parse(text));
  }

  /** Expiry happens here, so that nobody ever sees or decides a request whose time is up. */
  async #read(id: string): Promise<Stored | undefined> {
    const text = ID.test(id) ? await this.#resources.store.get(keys.execution(id)) : undefined;
    if (text === undefined) return undefined;
    const record: ExecutionRecord = JSON.parse(text);
    const expired = record.stage !== 'ended' && isOverdue(record) && advance(record, { type: 'expire' });
    if (!expired) return { text, record };
    await this.#commit(expired, { text, record }, {});
    return this.#read(id);
  }

  async #withItsOutput(record: ExecutionRecord): Promise<ExecutionRecord> {
    if (record.stage !== 'ended' || !record.hasOutputApart) return record;
    const recent = this.#recentOutputs.get(record.approval.id);
    if (recent) return withOutput(record, recent);
    const output = await this.#resources.store.get(keys.output(record.approval.id));
    return output ? withOutput(record, JSON.parse(output)) : record;
  }

  async #commit(after: ExecutionRecord, before: Stored | undefined, along: TransitionOptions): Promise<boolean> {
    const { settings, store, warn } = this.#resources;
    const isEnded = after.stage === 'ended';
    const { id, result: { stdout, stderr } = NO_OUTPUT } = after.approval;
    const isApart = stdout.length + stderr.length > MAX_INLINE_OUTPUT;
    const lifetimeMs = isEnded ? historyLifetimeMs(settings) : undefined;
    const value = JSON.stringify(isApart ? { ...withOutput(after, NO_OUTPUT), hasOutputApart: true } : after);
    const committed = await store.commit([
      { key: keys.execution(id), expected: before?.text ?? null, value, lifetimeMs },
      ...(isApart ? [{ key: keys.output(id), value: JSON.stringify({ stdout, stderr }), lifetimeMs }] : []),
      ...consequences(settings, after, before?.record),
      ...(isEnded ? [] : [this.#presence.renewal()]),
      ...(along.changes ?? []),
    ]);
    if (!committed) return false;
    if (isApart) this.#recentOutputs.set(id, { stdout, stderr });
    for (const old of [...this.#recentOutputs.keys()].slice(0, -RECENT_OUTPUTS)) this.#recentOutputs.delete(old);
    const recorded = this.#audit(entriesFor(after, before?.record));
    this.announcer.announce(after.approval.id, after);
    if (before?.record.stage === 'pending') this.#resources.events.emit('settled', waitOf(after));
    const counted =
      after.sessionKey !== undefined && isRefusal(after) && countRefusal(this.#resources, after.sessionKey);
    // The step stands whatever happens now. A run has a record of its own, without which it does not start.
    await Promise.all([recorded, counted]).catch((error) => warn(error.message, error));
    return true;
  }

  #audit(entries: readonly AuditEntry[]): Promise<unknown> {
    return Promise.all(entries.map((entry) => this.#resources.audit.appendDurably(entry)));
  }
}

interface Stored {
  readonly text: string;
  readonly record: ExecutionRecord;
}

export function noSuchExecution(): GateError {
  return new GateError('not-found', 'No such execution');
}

function waitOf({ approval: { decision, status, createdAt } }: ExecutionRecord): GateEvents['settled'][0] {
  const undecided = status === 'expired' ? status : 'cancelled';
  const outcome = decision ? (decision.approved ? 'approved' : 'rejected') : undecided;
  return { outcome, waitedMs: Math.max(0, Date.now() - Date.parse(createdAt)) };
}

/** A run's result is not among these: it is recorded as soon as it is known, whether or not the store answers. */
function entriesFor(after: ExecutionRecord, before?: ExecutionRecord): AuditEntry[] {
  const { stage, approval } = after;
  const grant = after.stage === 'accepted' ? after.grant?.grant : undefined;
  const { decision, result } = approval;
  return [
    ...(decision && before?.stage === 'pending' ? [decisionEntry(approval, decision, grant)] : []),
    ...(stage === 'ended' && !result ? [outcomeEntry(approval)] : []),
  ];
}
