import type { AuditPage, AuditQuery } from './audit-query.ts';
import type {
  Checkpoint,
  CheckpointDiff,
  CheckpointQuery,
  PurgeRequest,
  Restored,
  RestoreRequest,
} from './checkpoints.ts';
import type {
  Approval,
  ApproveRequest,
  Execution,
  ExecutionEvent,
  Grant,
  RejectRequest,
  Session,
} from './execution.ts';
import type { GateInfo } from './info.ts';
import type { CachedVerdict } from './model.ts';
import type { EvaluateRequest, ExecuteRequest, PreviewRequest } from './requests.ts';
import type { Verdict } from './verdict.ts';

export interface CallOptions {
  readonly signal?: AbortSignal;
}

export interface GatherOptions extends CallOptions {
  /** The caller can report its workspace: where the gate lacks facts, it refuses with `facts-needed` and names them. */
  readonly gather?: boolean;
}

export interface SubmitOptions extends CallOptions {
  /** Repeating a request with its key gives the first execution back, and nothing runs or is announced twice. */
  readonly idempotencyKey?: string;
}

export type RestoreOptions = CallOptions & RestoreRequest;

/** What an agent can do. The in-process gate and the HTTP client both offer it; refusals are thrown as `GateError`. */
export interface AgentApi {
  info(options?: CallOptions): Promise<GateInfo>;
  evaluate(request: EvaluateRequest, options?: GatherOptions): Promise<Verdict>;
  evaluateBatch(requests: readonly EvaluateRequest[], options?: GatherOptions): Promise<Verdict[]>;
  /** Resolves once the command has ended, is refused, waits for a person, or is under way in the background. */
  execute(request: ExecuteRequest, options?: SubmitOptions): Promise<Execution>;
  /** The verdict that `execute` would give, for an application that asks its user first. It runs nothing. */
  preview(request: PreviewRequest, options?: CallOptions): Promise<Verdict>;
  /** Asks a person where the verdict is YELLOW, and runs nothing. */
  requestApproval(request: EvaluateRequest, options?: SubmitOptions & GatherOptions): Promise<Execution>;
  /** With `waitSeconds`, holds the answer for up to that long until the execution has ended. */
  getExecution(id: string, options?: CallOptions & { readonly waitSeconds?: number }): Promise<Execution>;
  /** Resolves when the execution has ended, however long that takes. */
  wait(id: string, options?: CallOptions): Promise<Execution>;
  /** Output so far and from now on; the last event is the final status. */
  stream(id: string, options?: CallOptions): AsyncIterable<ExecutionEvent>;
  cancel(id: string, options?: CallOptions): Promise<Execution>;
  undo(id: string, options?: RestoreOptions): Promise<Restored>;
  createCheckpoint(request: { name: string; workspace?: string }, options?: CallOptions): Promise<Checkpoint>;
  /** Newest first. */
  listCheckpoints(options?: CallOptions & CheckpointQuery): Promise<Checkpoint[]>;
  restoreCheckpoint(id: string, options?: RestoreOptions): Promise<Restored>;
  listSessions(options?: CallOptions): Promise<Session[]>;
  terminateSession(id: string, options?: CallOptions & { readonly caller?: string }): Promise<void>;
}

export interface ApprovalQuery {
  /** `pending` by default; `history` is everything else that was submitted, newest first. */
  readonly view?: 'pending' | 'history';
  readonly limit?: number;
  /** The last id of the page before. */
  readonly cursor?: string;
}

/** What an approver can do. A `self-approve` caller can read and decide its own approvals. */
export interface ApproverApi {
  /** Results come without their output, which `getApproval` has. */
  listApprovals(query?: ApprovalQuery): Promise<Approval[]>;
  getApproval(id: string): Promise<Approval>;
  approve(id: string, request?: ApproveRequest): Promise<Execution>;
  reject(id: string, request?: RejectRequest): Promise<Execution>;
  listGrants(): Promise<Grant[]>;
  revokeGrant(id: string): Promise<void>;
  resumeSession(id: string, options?: { readonly caller?: string }): Promise<void>;
  /** One page of the audit log of every replica, newest first. */
  searchAudit(query?: AuditQuery, options?: CallOptions): Promise<AuditPage>;
  /** What a run, or an undo, changed. Secret files are named and never shown. */
  diffCheckpoint(id: string): Promise<CheckpointDiff>;
  /** Deletes checkpoints and every copy of a file, and says how many checkpoints went. */
  purgeCheckpoints(request?: PurgeRequest): Promise<number>;
  listCachedVerdicts(): Promise<CachedVerdict[]>;
  /** Drops one cached verdict, or all of them, and says how many went. */
  dropCachedVerdicts(key?: string): Promise<number>;
}

export interface GateApi extends AgentApi, ApproverApi {}
