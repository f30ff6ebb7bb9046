import { z } from 'zod';

export const ProfileName = z.enum(['development', 'ci', 'production', 'paranoid']);
export type ProfileName = z.infer<typeof ProfileName>;

/** The part of the settings that decides verdicts. */
export const RuleSettings = z.strictObject({
  profile: ProfileName.default('development'),
});
export type RuleSettings = z.infer<typeof RuleSettings>;
