import type { Part } from '@shellgate/analyzer';
import type {
  Context,
  ExecuteRequest,
  Finding,
  ModelUsage,
  Outcome,
  Platform,
  ProfileName,
  Script,
  Verdict,
} from '@shellgate/protocol';

export interface EvaluateOptions {
  /** A caller's own profile, in place of the policy's. */
  readonly profile?: ProfileName;
  /** A caller's share of the configured workspaces. */
  readonly workspaces?: readonly string[];
  /**
   * Set when the gate itself would run the command. The host's OS, home and workspaces then count, a `cwd` outside
   * them is refused, and unseen code escalates unless it is `contained` (a sandbox works, or confinement is off).
   */
  readonly execution?: { readonly contained: boolean };
  /** Set for a replay: the only files that exist. The disk is never asked. */
  readonly files?: Readonly<Record<string, string>>;
  /** Stop after the static tier, as when judging an approved command again. */
  readonly staticOnly?: boolean;
}

/** A verdict with what it rests on. */
export interface Evaluation {
  readonly verdict: Verdict;
  /** The static tier's ruling. */
  readonly outcome: Outcome;
  /** The command as one text, which the spans of findings index. */
  readonly commandText: string;
  readonly context: Context;
  readonly parts: readonly Part[];
  /** One for each effect, the allowed ones too. */
  readonly allFindings: readonly Finding[];
  readonly scripts: readonly Script[];
  readonly policyVersion: string;
  readonly cacheKey?: string;
  readonly usage?: ModelUsage;
}

/** The static tier, then the model. It records nothing and pages nobody. */
export interface Evaluator {
  readonly platform: Platform;
  readonly profile: ProfileName;
  readonly policyVersion: string;
  /** Takes a request that fits its schema. Rejects only with a GateError: bad input, or no room for a large command. */
  evaluate(request: ExecuteRequest, options?: EvaluateOptions): Promise<Evaluation>;
  /** Stops watching the policy file. */
  close(): void;
}
