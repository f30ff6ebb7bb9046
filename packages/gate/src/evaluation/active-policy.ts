import { hash } from 'node:crypto';
import { compilePolicy, type Policy } from '@shellgate/policy';
import type { LlmSettings, ProfileName, RuleSettings, Settings } from '@shellgate/protocol';
import { VERSION } from '@shellgate/protocol/plain';

/** All of the settings that can change a verdict. They take effect without a restart. */
export class ActivePolicy {
  readonly version: string;
  readonly rules: RuleSettings & { readonly resolvesAll?: true };
  readonly model: Pick<LlmSettings, 'guidance' | 'review' | 'requireIntent'>;
  private readonly compiled = new Map<ProfileName, Policy>();

  constructor({
    profile,
    mode,
    rules,
    allowedDirectories,
    forbiddenPatterns,
    secretPaths,
    packs,
    programs,
    llm,
    hooks,
  }: Settings) {
    // A central server may have rules on destinations that this policy lacks.
    const resolvesAll = hooks.url ? true : undefined;
    this.rules = {
      resolvesAll,
      profile,
      mode,
      rules,
      allowedDirectories,
      forbiddenPatterns,
      secretPaths,
      packs,
      programs,
    };
    this.model = { guidance: llm.guidance, review: llm.review, requireIntent: llm.requireIntent };
    this.version = hash('sha256', JSON.stringify([VERSION, this.rules, this.model])).slice(0, 12);
  }

  under(profile: ProfileName): Policy {
    let policy = this.compiled.get(profile);
    if (!policy) {
      policy = compilePolicy({ ...this.rules, profile });
      this.compiled.set(profile, policy);
    }
    return policy;
  }
}
