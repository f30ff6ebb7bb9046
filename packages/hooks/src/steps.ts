import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isWithin, tempFolderOf } from '@shellgate/analyzer';
import { type AssessedRequest, announceDestruction, type Resources } from '@shellgate/gate/internal';
import type { AuditEntryOf, Effect, FileChange, RunCheckpoint } from '@shellgate/protocol';
import { changesFiles, isUnseenCode } from '@shellgate/protocol/plain';
import type { ToolCall } from './hosts/port.ts';

/** Two entries for one host, such as the plugin's and the installed one, are called within this time. */
const SAME_CALL_MS = 2000;
/** Calls that a host makes side by side are all judged within this time. */
const SAME_BATCH_MS = 5000;
const MOST_STEPS = 1000;

type StepCall = Pick<ToolCall, 'kind' | 'command' | 'sessionId' | 'callId' | 'turnId' | 'queue' | 'isBackground'>;

interface HookStep {
  readonly call: StepCall;
  readonly beganAt: number;
  /** Absent if the call can change nothing. */
  readonly checkpoint?: Promise<{ readonly id: string }>;
  /** Tells the session's memory which files it made. */
  readonly noteMade?: (checkpoint: RunCheckpoint) => void;
  readonly about: Pick<AuditEntryOf<'outcome'>, 'id' | 'caller' | 'sessionId' | 'command'>;
}

/** Checkpoints around what a host runs itself. They are on disk, so `shellgate undo` needs no gate. */
export class Steps {
  readonly #resources: Resources;
  readonly #open = new Map<string, HookStep>();
  /** An entry of an older version is never told that a tool has ended. */
  #hearsOfEnds = false;

  constructor(resources: Resources) {
    this.#resources = resources;
  }

  async begin(caller: string, call: StepCall, assessment: AssessedRequest): Promise<void> {
    const { verdict, context, redactor } = assessment.evaluation;
    const key = keyOf(call);
    const same = this.#open.get(key);
    if (same?.checkpoint && Date.now() - same.beganAt < SAME_CALL_MS && same.call.command === call.command) {
      await same.checkpoint;
      return;
    }
    const { workspace } = context;
    const { id, effects } = verdict;
    const about = { id, caller, sessionId: call.sessionId, command: redactor.redactCode(call.command) };
    const step = { effects, caller, session: call.sessionId, execution: id, command: about.command };
    const checkpoint = this.#endStale(call).then(async () =>
      workspace && effects.some(mayChangeFiles)
        ? (await this.#resources.runner()).checkpoints.begin({ ...step, workspace })
        : { id: '' },
    );
    const noteMade = effects.some(mayChangeFiles) ? this.#watch(assessment) : undefined;
    this.#keep({ call, beganAt: Date.now(), checkpoint, about, noteMade });
    await checkpoint.catch((error) => {
      this.#open.delete(key);
      throw error;
    });
  }

  /** What is still running stays open, so that its later changes are covered too. */
  async end(call: StepCall): Promise<RunCheckpoint | undefined> {
    this.#hearsOfEnds = true;
    const key = keyOf(call);
    const step = this.#open.get(key);
    this.#open.delete(key);
    if (call.isBackground) return undefined;
    return step ? this.#finish(step) : this.#endForgotten(call);
  }

  /** For a command that the runner takes a checkpoint of. */
  async skip(call: StepCall): Promise<void> {
    await this.#endStale(call);
    this.#keep({ call, beganAt: Date.now(), about: { id: '', caller: '', command: '' } });
  }

  #keep(step: HookStep): void {
    this.#open.set(keyOf(step.call), step);
    if (this.#open.size > MOST_STEPS) this.#open.delete(this.#open.keys().next().value ?? '');
  }

  async #finish(
    { checkpoint, about, noteMade }: Omit<HookStep, 'call' | 'beganAt'>,
    endedAt?: number,
  ): Promise<RunCheckpoint | undefined> {
    const { id } = (await checkpoint) ?? {};
    if (!id) return undefined;
    const ended = await (await this.#resources.runner()).checkpoints.end(id, endedAt);
    noteMade?.(ended);
    const { total, destroyed } = ended;
    if (total)
      this.#resources.audit.append({
        type: 'outcome',
        ...about,
        status: 'completed',
        checkpointId: ended.id,
        ...(destroyed && { destroyed }),
      });
    await announceDestruction(this.#resources, about, ended);
    return ended;
  }

  /** A checkpoint lists nothing outside the workspace, so files that are named in a temp folder are looked at here. */
  #watch({ sessionKey, evaluation: { verdict, context } }: AssessedRequest): HookStep['noteMade'] {
    const { workspace } = context;
    if (sessionKey === undefined || workspace === undefined) return undefined;
    const inTemp = verdict.effects
      .flatMap((effect) => (effect.kind === 'write' && effect.match === 'exact' ? effect.path : []))
      .filter((path) => tempFolderOf(path) && !isWithin(path, workspace))
      .map((path): FileChange => ({ path, change: existsSync(path) ? 'modified' : 'added' }));
    const note = this.#resources.ownership.watch(sessionKey);
    return (checkpoint) => note([...changesIn(workspace, checkpoint), ...inTemp]);
  }

  /** A step that the host refused, or whose end it does not report, is over once its session has moved on. */
  async #endStale(next: StepCall): Promise<void> {
    const stale = [...this.#open].filter(([key, { call, beganAt }]) => {
      if (call.sessionId !== next.sessionId || call.isBackground) return false;
      if (key === keyOf(next) || (call.queue !== undefined && call.queue === next.queue)) return true;
      // Some hosts report no end for an edit that failed, and the agent tries again at once.
      if (call.kind === 'files' && call.command === next.command) return true;
      return Date.now() - beganAt > SAME_BATCH_MS && (!this.#hearsOfEnds || call.turnId !== next.turnId);
    });
    for (const [key] of stale) this.#open.delete(key);
    // Where ends are reported, it most likely never ran, and what changed since is the user's own work.
    for (const [, step] of stale)
      await this.#finish(step, this.#hearsOfEnds ? step.beganAt : undefined).catch(() => undefined);
  }

  /** Another process began it: a gate that was killed since, or a hook that judged for itself. */
  async #endForgotten({ command, sessionId }: StepCall): Promise<RunCheckpoint | undefined> {
    const [workspace] = this.#resources.settings.workspaces;
    if (!workspace || !command) return undefined;
    const steps = await (await this.#resources.runner()).checkpoints.list(workspace);
    const step = steps.find(
      (one) => one.open && one.kind === 'run' && one.session === sessionId && command.startsWith(one.command ?? '\0'),
    );
    if (!step) return undefined;
    const about = { id: step.execution ?? '', caller: step.caller ?? '', sessionId, command: step.command ?? '' };
    return this.#finish({ checkpoint: Promise.resolve(step), about });
  }
}

export function changesIn(workspace: string, checkpoint: RunCheckpoint | undefined): FileChange[] {
  const isCertain = ({ path }: FileChange) => !checkpoint?.unsure?.includes(path);
  return (checkpoint?.changes ?? [])
    .filter(isCertain)
    .map(({ path, change }) => ({ path: resolve(workspace, path), change }));
}

function keyOf({ sessionId, callId, command }: StepCall): string {
  return `${sessionId}\0${callId ?? command}`;
}

function mayChangeFiles(effect: Effect): boolean {
  return effect.on === undefined && (changesFiles(effect) || isUnseenCode(effect) || effect.kind === 'data');
}

/** What the agent is told when unseen code destroyed something that the gate would have asked about. */
export function lossNote({ id, destroyed = [] }: RunCheckpoint): string | undefined {
  if (destroyed.length === 0) return undefined;
  const losses = destroyed.map(({ message }) => message).join(' ');
  return `${losses} Tell the user, who can take it back with \`shellgate undo --checkpoint ${id}\`.`;
}
