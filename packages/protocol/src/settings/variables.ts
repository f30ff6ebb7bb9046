export interface Variable {
  /** Where the value goes in the settings. */
  readonly setting: string;
  /** Secrets are refused in a policy file, and redacted from all output. */
  readonly secret?: true;
}

export const VARIABLES: Readonly<Record<string, Variable>> = {
  SHELLGATE_HOME: { setting: 'home' },
  SHELLGATE_AGENT_TOKEN: { setting: 'tokens.agent', secret: true },
  SHELLGATE_APPROVER_TOKEN: { setting: 'tokens.approver', secret: true },
  SHELLGATE_REDIS_URL: { setting: 'store.redisUrl' },
  SHELLGATE_STORE: { setting: 'store.kind' },
  SHELLGATE_STORE_URL: { setting: 'store.url', secret: true },
  SHELLGATE_STORE_KEY: { setting: 'store.key', secret: true },
  SHELLGATE_PUBLIC_URL: { setting: 'server.publicUrl' },
  SHELLGATE_URL: { setting: 'hooks.url' },
  SHELLGATE_HOOK_MODE: { setting: 'hooks.mode' },
  SHELLGATE_HOOK_ASK: { setting: 'hooks.ask' },
  SHELLGATE_LLM_PROVIDER: { setting: 'llm.provider' },
  SHELLGATE_LLM_MODEL: { setting: 'llm.model' },
  SHELLGATE_LLM_BASE_URL: { setting: 'llm.baseUrl' },
  SHELLGATE_LLM_API_KEY: { setting: 'llm.apiKey', secret: true },
  SHELLGATE_LLM_BACKUP_API_KEY: { setting: 'llm.backup.apiKey', secret: true },
  SHELLGATE_SLACK_CHANNEL: { setting: 'slack.channel' },
  SHELLGATE_SLACK_BOT_TOKEN: { setting: 'slack.botToken', secret: true },
  SHELLGATE_SLACK_APP_TOKEN: { setting: 'slack.appToken', secret: true },
  SHELLGATE_SLACK_API_URL: { setting: 'slack.apiUrl' },
  SHELLGATE_WEBHOOK_URL: { setting: 'webhook.url' },
  SHELLGATE_WEBHOOK_SECRET: { setting: 'webhook.secret', secret: true },
  SHELLGATE_WEBHOOK_FORMAT: { setting: 'webhook.format' },
};
