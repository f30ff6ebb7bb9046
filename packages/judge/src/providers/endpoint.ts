import type { Prices, ProviderName, ProviderSettings } from '@shellgate/protocol';
import { invalidInput, VARIABLES } from '@shellgate/protocol/plain';
import { PRESETS, type Preset } from './presets.ts';

/** A provider's settings with its preset filled in. */
export interface ModelEndpoint extends Preset {
  /** Provider and model, such as `openai/gpt-6-luna`. */
  readonly name: string;
  readonly model: string;
  readonly apiKey: string;
  readonly prices: Prices | undefined;
}

// The SDKs insist on a key, and look for ambient ones when they get none.
const NO_KEY = 'no-key';
const UNSUPPORTED_FORMAT = { openai: 'tool', anthropic: 'json' } as const;

export function resolveEndpoint(
  provider: ProviderName,
  settings: ProviderSettings,
  section: string,
  environment = process.env,
): ModelEndpoint {
  const preset = PRESETS[provider];
  const refuse = (field: keyof ProviderSettings, fault: string) => invalidInput(nameOf(`${section}.${field}`), fault);
  const {
    model = preset.model,
    baseUrl = preset.baseUrl,
    replyFormat = preset.replyFormat,
    maxInputBytes = preset.maxInputBytes,
    maxOutputTokens = preset.maxOutputTokens,
    reasoningEffort = preset.reasoningEffort,
    prices,
  } = settings;
  const url = new URL(baseUrl);
  // A vendor's own variable is read only for that vendor's own address.
  const keyVariable = url.origin === new URL(preset.baseUrl).origin ? preset.keyVariable : undefined;
  const apiKey = (settings.apiKey ?? (keyVariable ? environment[keyVariable] : NO_KEY))?.trim();

  if (!model) throw refuse('model', `is needed for ${provider}`);
  if (!apiKey) throw refuse('apiKey', `is needed for ${provider}${keyVariable ? `; ${keyVariable} works too` : ''}`);
  if (!/^[!-~]+$/.test(apiKey)) throw refuse('apiKey', 'holds a space or another character that no key has');
  if (url.username || url.password) throw refuse('baseUrl', 'must not hold a user name or password');
  if (replyFormat === UNSUPPORTED_FORMAT[preset.sdk])
    throw refuse('replyFormat', `${provider} has no "${replyFormat}"`);
  if (preset.sdk === 'anthropic' && (reasoningEffort === 'none' || reasoningEffort === 'minimal')) {
    throw refuse('reasoningEffort', 'starts at "low" for anthropic');
  }
  const chosen = { model, baseUrl, apiKey, replyFormat, maxInputBytes, maxOutputTokens, reasoningEffort, prices };
  const contextTokens = settings.maxInputBytes === undefined ? preset.contextTokens : undefined;
  return { ...preset, ...chosen, contextTokens, name: `${provider}/${model}` };
}

function nameOf(setting: string): string {
  return Object.entries(VARIABLES).find(([, variable]) => variable.setting === setting)?.[0] ?? setting;
}
