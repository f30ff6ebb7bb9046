import type { Part } from '@shellgate/analyzer';
import type {
  CommandOutcome,
  Containment,
  Context,
  ExecuteRequest,
  Finding,
  MissingFacts,
  ModelUsage,
  Platform,
  ProfileName,
  RecordedDestination,
  Report,
  Script,
  Verdict,
} from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';
import type { SessionState } from '../facts/session-files.ts';

/** Its report counts only for a command that the caller runs. */
export type JudgedRequest = ExecuteRequest & Report;

export interface EvaluateOptions {
  /** For rules with a `caller`. */
  readonly caller?: string;
  /** Set for a replay of an audit record. */
  readonly destinations?: readonly RecordedDestination[];
  /** A caller's own profile, in place of the policy's. */
  readonly profile?: ProfileName;
  /** A caller's share of the configured workspaces. */
  readonly workspaces?: readonly string[];
  /** The gate itself would run the command, so the host's OS, home and workspaces count, and no `cwd` outside them. */
  readonly runsHere?: boolean;
  /** Worktrees that appear during a session count only if their creation was allowed. */
  readonly sessionKey?: string;
  /** One of the workspace's worktrees, to take for the workspace. The evaluator finds it by itself. */
  readonly tree?: string;
  /** By default, `delegated`. */
  readonly containment?: Containment;
  readonly session?: SessionState;
  /** Set for a replay: the only files that exist. The disk is never asked. */
  readonly files?: Readonly<Record<string, string>>;
  /** Stop after the static tier, as when judging an approved command again. */
  readonly staticOnly?: boolean;
}

/** A verdict with what it rests on. It may hold secrets. */
export interface Evaluation {
  readonly verdict: Verdict;
  /** The static tier's ruling. */
  readonly outcome: CommandOutcome;
  /** The command as one text, which the spans of findings index. */
  readonly commandText: string;
  readonly context: Context;
  readonly parts: readonly Part[];
  /** One for each effect, the allowed ones too. */
  readonly allFindings: readonly Finding[];
  readonly scripts: readonly Script[];
  readonly policyVersion: string;
  /** What the sandbox must know, where the gate would run the command. */
  readonly sandboxPaths?: { readonly worktrees: readonly string[]; readonly secretFiles: readonly string[] };
  /** Hides the gate's own secrets, the request's, and those in the workspace's secret files. */
  readonly redactor: Redactor;
  readonly cacheKey?: string;
  readonly usage?: ModelUsage;
}

/** The static tier, then the model. It records nothing and pages nobody. */
export interface Evaluator {
  readonly platform: Platform;
  readonly profile: ProfileName;
  readonly policyVersion: string;
  /** Takes a request that fits its schema. Rejects only with a GateError: bad input, or no room for a large command. */
  evaluate(request: JudgedRequest, options?: EvaluateOptions): Promise<Evaluation>;
  /** What the gate would look at in the caller's workspace, if that is on another machine. */
  missingFacts(request: JudgedRequest, options?: EvaluateOptions): Promise<MissingFacts | undefined>;
  /** The redactor for a request's output, where the request is not to be judged. */
  redactorFor(request: ExecuteRequest, options?: EvaluateOptions): Redactor;
  /** What must not be shown of a workspace's files. */
  secrecyIn(workspace: string): { redactor: Redactor; isSecret?: (path: string) => boolean };
  /** Stops watching the policy file. */
  close(): void;
}
