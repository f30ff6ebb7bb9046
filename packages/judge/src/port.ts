import type {
  CachedVerdict,
  Context,
  Effect,
  Finding,
  KeyValueStore,
  LlmSettings,
  ModelReply,
  ModelUsage,
  ProfileName,
  Script,
} from '@shellgate/protocol';
import type { Redactor } from '@shellgate/text';

export interface JudgeOptions {
  readonly settings: LlmSettings;
  /** Holds cached verdicts and the day's token count. The judge works on while it is down. */
  readonly cache: KeyValueStore;
  readonly redactor: Redactor;
  /** Where a vendor's own variable is read; the process's variables by default. */
  readonly environment?: NodeJS.ProcessEnv;
}

/** Everything that the model is shown, and so everything that its verdict is cached under. */
export interface ModelInput {
  readonly command: string;
  readonly intent?: string;
  readonly stdin?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly context: Context;
  readonly findings: readonly Finding[];
  readonly effects: readonly Effect[];
  readonly scripts: readonly Script[];
  readonly profile: ProfileName;
  readonly guidance?: string;
  readonly policyVersion: string;
  /** Knows this command's secrets. By default, the judge's own. */
  readonly redactor?: Redactor;
}

export type Opinion =
  | { readonly tier: 'llm'; readonly reply: ModelReply; readonly cacheKey: string; readonly usage?: ModelUsage }
  | { readonly tier: 'cache'; readonly reply: ModelReply; readonly cacheKey: string }
  /** `cause` completes the sentence "It needs a person because …". */
  | { readonly tier: 'fallback'; readonly cause: string; readonly usage?: ModelUsage };

export interface Judge {
  /** Provider and model, such as `openai/gpt-6-luna`. */
  readonly model: string;
  /** Never rejects, and ends within the deadline. */
  review(subject: ModelInput): Promise<Opinion>;
  listCached(): Promise<CachedVerdict[]>;
  /** Drops one cached verdict, or all of them, and says how many went. */
  dropCached(key?: string): Promise<number>;
}
