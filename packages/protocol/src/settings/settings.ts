import * as z from 'zod';
import { PathText, RequestContext } from '../context.ts';
import { ExecutionSettings } from './execution.ts';
import { HookSettings } from './hooks.ts';
import { LlmSettings } from './llm.ts';
import { RuleSettings } from './rules.ts';
import { ServerSettings } from './server.ts';
import {
  ApprovalSettings,
  AuditSettings,
  SlackSettings,
  StoreSettings,
  TokenSettings,
  WebhookSettings,
} from './service.ts';

/** Everything that an operator can set. A policy file holds the same, less the secrets. */
export const Settings = z.strictObject({
  $schema: z.string().optional(),
  version: z
    .literal([1, '1'], 'must be 1: this shellgate reads no other format')
    .default(1)
    .describe("The version of this file's format"),
  ...RuleSettings.shape,
  home: PathText.optional().describe('The state folder'),
  workspaces: z.array(PathText).default([]),
  platform: RequestContext.pick({ os: true, shell: true }).prefault({}),
  server: ServerSettings.prefault({}),
  llm: LlmSettings.prefault({}),
  execution: ExecutionSettings.prefault({}),
  hooks: HookSettings.prefault({}),
  store: StoreSettings.prefault({}),
  approvals: ApprovalSettings.prefault({}),
  webhook: WebhookSettings.prefault({}),
  slack: SlackSettings.prefault({}),
  audit: AuditSettings.prefault({}),
  tokens: TokenSettings.prefault({}),
});
export type SettingsInput = z.input<typeof Settings>;

/** Settings as loaded: paths are real and absolute. */
export type Settings = z.output<typeof Settings> & {
  readonly home: string;
  readonly policyFile?: string;
  /** What was given but does not take effect. */
  readonly warnings?: readonly string[];
  /** Reports each valid change of the policy file, and each fault in it. Returns the way to stop. */
  readonly watch?: (onChange: (settings: Settings) => void, onFault?: (message: string) => void) => () => void;
};
