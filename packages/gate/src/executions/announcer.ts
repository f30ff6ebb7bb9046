import { EventEmitter } from 'node:events';
import type { ExecutionStatus } from '@shellgate/protocol';
import type { GateEvents } from '../port.ts';
import type { ExecutionRecord, OpenEntry } from './record.ts';

/** Enough to recognise a late report of an execution that has just ended. */
const REMEMBERED_ENDINGS = 10_000;
const ORDER: readonly ExecutionRecord['stage'][] = ['pending', 'accepted', 'running', 'stopping', 'ended'];

/** Tells this process about each change once, whether it was made here or found in the store. */
export class Announcer {
  readonly #events: EventEmitter<GateEvents>;
  readonly #waiters = new EventEmitter().setMaxListeners(0);
  readonly #open = new Map<string, { readonly stage: ExecutionRecord['stage']; readonly status: ExecutionStatus }>();
  readonly #ended = new Set<string>();

  constructor(events: EventEmitter<GateEvents>) {
    this.#events = events;
  }

  get openCount(): number {
    return this.#open.size;
  }

  hasEnded(id: string): boolean {
    return this.#ended.has(id);
  }

  /** Without a record, the execution is no longer stored. */
  announce(id: string, record: ExecutionRecord | undefined): void {
    const known = this.#open.get(id);
    if (!record) this.#open.delete(id);
    if (!record || this.#ended.has(id) || (known && ORDER.indexOf(known.stage) >= ORDER.indexOf(record.stage))) return;
    const { status, result } = record.approval;
    if (record.stage === 'ended') this.#noteEnding(id);
    else this.#open.set(id, { stage: record.stage, status });
    this.wake(id);
    if (status !== known?.status) this.#events.emit('execution', { id, status, result });
  }

  /** The executions whose stage in the store is not the one last announced. */
  unannounced(entries: readonly OpenEntry[]): string[] {
    const stages = new Map(entries.map(({ id, stage }) => [id, stage]));
    const ids = new Set([...stages.keys(), ...this.#open.keys()]);
    return [...ids].filter((id) => stages.get(id) !== this.#open.get(id)?.stage);
  }

  /** Returns the way to stop listening. */
  listen(id: string, listener: () => void): () => void {
    this.#waiters.on(id, listener);
    return () => void this.#waiters.off(id, listener);
  }

  wake(id: string): void {
    this.#waiters.emit(id);
  }

  wakeAll(): void {
    for (const name of this.#waiters.eventNames()) this.#waiters.emit(name);
  }

  #noteEnding(id: string): void {
    this.#open.delete(id);
    this.#ended.add(id);
    if (this.#ended.size > REMEMBERED_ENDINGS) this.#ended.delete(this.#ended.values().next().value ?? '');
  }
}
