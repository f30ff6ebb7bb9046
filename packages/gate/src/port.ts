import type { Caller, ExecutionStatus, GateApi, ModelUsage, RunResult, Settings, Verdict } from '@shellgate/protocol';

/** What happens inside the gate, for logs, metrics and live pages. */
export interface GateEvents {
  verdict: [
    verdict: Verdict,
    details: { readonly caller: string; readonly durationMs: number; readonly usage?: ModelUsage },
  ];
  /** An execution was submitted or changed its status, on this replica or another. */
  execution: [change: { readonly id: string; readonly status: ExecutionStatus; readonly result?: RunResult }];
  /** A request stopped waiting for a person. Only the replica that took the step says so. */
  settled: [wait: { readonly outcome: 'approved' | 'rejected' | 'expired' | 'cancelled'; readonly waitedMs: number }];
  /** Something that an operator should know and no caller is told, such as a webhook that keeps failing. */
  warning: [message: string, cause?: unknown];
}

export interface Backlog {
  /** When each request that waits for a person was made, over all replicas. Absent while the store is down. */
  readonly waitingSince?: readonly string[];
  /** Allowed commands that wait for their turn on this replica. */
  readonly queuedRuns: number;
}

export interface Tokens {
  authenticate(token: string): Promise<Caller | undefined>;
  /** Returns the new token, which is stored only as a hash. */
  create(caller: Caller): Promise<string>;
  list(): Promise<Caller[]>;
  revoke(name: string): Promise<void>;
  /** Replaces a token with a new one, as when it was lost. */
  rotate(name: string): Promise<string>;
  /** The two default tokens, made at first start where the settings give none. The approver's is returned only then. */
  ensureDefaults(): Promise<{ readonly agent: string; readonly newApprover?: string }>;
}

/** Sign-ins to the page. They are stored, so that one ends on every replica at once. */
export interface SignIns {
  /** Returns the sign-in's id, which is stored only as a hash. */
  open(kind: SignInKind, lifetimeMs: number): Promise<string>;
  find(id: string): Promise<SignInKind | undefined>;
  close(id: string): Promise<void>;
}

/** `token`: whoever signed in gave a token. `viewer`: they gave none, and may only look. */
export type SignInKind = 'token' | 'viewer';

/** Its own methods act for the embedding program, which holds every role. Each method checks its own input. */
export interface Gate extends GateApi {
  readonly settings: Settings;
  readonly tokens: Tokens;
  readonly signIns: SignIns;
  /** The gate as one caller sees it, with that caller's role, profile, workspaces and rate limit. */
  as(caller: Caller): GateApi;
  /** Returns the way to stop listening. */
  on<Name extends keyof GateEvents>(name: Name, listener: (...event: GateEvents[Name]) => void): () => void;
  /** Opens the store, tests the sandbox and resumes stored work. Otherwise that happens on first need. */
  start(): Promise<void>;
  /** Why the gate cannot take executions just now; empty when it can. */
  obstacles(): Promise<string[]>;
  backlog(): Promise<Backlog>;
  close(): Promise<void>;
}
