import { type Logger, LogLevel, WebClient, type WebClientOptions } from '@slack/web-api';
import { historyLifetimeMs } from '../executions/consequences.ts';
import type { Executions } from '../executions/executions.ts';
import { keys } from '../storage/keys.ts';
import type { Message } from '../webhooks/outbox.ts';
import type { Attempt } from '../webhooks/sender.ts';
import { slackMessage } from '../webhooks/slack.ts';
import { approvalMessage } from './approval-message.ts';

/** Where a message is. */
export interface Posted {
  readonly channel: string;
  readonly ts: string;
}

const CALL_MS = 7000;
const quiet = () => {};

/** The SDK would write to the console. Its failures reach us as errors, and are reported from there. */
export const SILENT: Logger = {
  debug: quiet,
  info: quiet,
  warn: quiet,
  error: quiet,
  setLevel: quiet,
  setName: quiet,
  getLevel: () => LogLevel.ERROR,
};

/** The SDK's own retries are off: they would outlast the gate, and the outbox retries anyway. */
export function clientOptions(slackApiUrl: string, stopping: AbortSignal): WebClientOptions {
  return {
    slackApiUrl,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    fetch: (url, init) => fetch(url, { ...init, signal: AbortSignal.any([stopping, AbortSignal.timeout(CALL_MS)]) }),
  };
}

/** Keeps one message for each request, and changes it as the request goes on. */
export class SlackChannel {
  readonly #executions: Executions;
  readonly #channel: string;
  readonly #client: WebClient;

  constructor(executions: Executions, channel: string, stopping: AbortSignal) {
    const { botToken, apiUrl } = executions.resources.settings.slack;
    this.#executions = executions;
    this.#channel = channel;
    this.#client = new WebClient(botToken, { ...clientOptions(apiUrl, stopping), logger: SILENT });
  }

  readonly send = async ({ event }: Message): Promise<Attempt> => {
    try {
      if (event.type === 'session.paused' || event.type === 'execution.destroyed')
        await this.#post(slackMessage(event));
      else await this.#show(event.data.id, event.type === 'approval.requested');
      return { outcome: 'delivered' };
    } catch (error) {
      const { message: cause, retryAfter, data } = error as Error & { retryAfter?: number; data?: { error?: string } };
      if (data?.error === 'message_not_found') return { outcome: 'unwanted', cause };
      return { outcome: 'failed', cause, retryAfterMs: retryAfter && retryAfter * 1000 };
    }
  };

  /** Another replica may write the same message meanwhile, so this ends only once what it wrote is still current. */
  async refresh(id: string, posted: Posted, written = ''): Promise<void> {
    const record = await this.#executions.ledger.find(id);
    const message = record && approvalMessage(record.approval);
    if (!message || JSON.stringify(message) === written) return;
    await this.#client.chat.update({ ...posted, text: message.text, blocks: message.blocks });
    await this.refresh(id, posted, JSON.stringify(message));
  }

  /** Only that person sees it. */
  async tell(user: string, channel: string, text: string): Promise<void> {
    await this.#client.chat.postEphemeral({ channel, user, text });
  }

  /** Only the request's own event posts. It shows the request as it stands by then, so later events lose nothing. */
  async #show(id: string, mayPost: boolean): Promise<void> {
    const { resources, ledger } = this.#executions;
    const { store, settings } = resources;
    const known = await store.get(keys.slackMessage(id));
    if (known !== undefined) return this.refresh(id, JSON.parse(known));
    const record = mayPost && (await ledger.find(id));
    if (!record) return;
    const message = approvalMessage(record.approval);
    const posted = await this.#post(message);
    const lifetimeMs = historyLifetimeMs(settings) + settings.approvals.expirySeconds * 1000;
    await store.commit([{ key: keys.slackMessage(id), value: JSON.stringify(posted), lifetimeMs }]);
    await this.refresh(id, posted, JSON.stringify(message));
  }

  async #post(message: ReturnType<typeof approvalMessage>): Promise<Posted> {
    const { channel = this.#channel, ts = '' } = await this.#client.chat.postMessage({
      ...message,
      channel: this.#channel,
    });
    return { channel, ts };
  }
}
