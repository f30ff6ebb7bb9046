// Approvals in Slack. Clicks come over a socket that the gate opens, so it needs no public address.
import { setTimeout as sleep } from 'node:timers/promises';
import { invalidInput } from '@shellgate/protocol';
import { SocketModeClient } from '@slack/socket-mode';
import type { Executions } from '../executions/executions.ts';
import { SLACK_OUTBOX } from '../webhooks/outbox.ts';
import { OutboxWorker } from '../webhooks/outbox-worker.ts';
import { clientOptions, SILENT, SlackChannel } from './channel.ts';
import { handleClick } from './clicks.ts';

const LONGEST_PAUSE_MS = 30_000;
/** A connection that lasted this long was sound, so the next one is opened at once. */
const SOUND_MS = 10_000;

export class SlackApp {
  readonly #executions: Executions;
  readonly #stopping = new AbortController();
  readonly #channel: SlackChannel;
  readonly #outboxWorker: OutboxWorker;
  readonly #listening: Promise<void>;

  constructor(executions: Executions) {
    const { channel, botToken, appToken } = executions.resources.settings.slack;
    const needed = (name: string) => invalidInput(`SHELLGATE_SLACK_${name}`, 'is needed for approvals in Slack');
    if (!channel) throw needed('CHANNEL');
    if (!botToken) throw needed('BOT_TOKEN');
    if (!appToken) throw needed('APP_TOKEN');
    this.#executions = executions;
    this.#channel = new SlackChannel(executions, channel, this.#stopping.signal);
    this.#outboxWorker = new OutboxWorker(executions.resources, SLACK_OUTBOX, this.#channel.send);
    this.#listening = this.#stayConnected(appToken);
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#outboxWorker.stop(), this.#listening]);
  }

  /** The SDK can reconnect by itself, but if the network is down just then its unhandled rejection ends the process. */
  async #stayConnected(appToken: string): Promise<void> {
    const { signal } = this.#stopping;
    for (let pause = 0; !signal.aborted; ) {
      const startedAt = Date.now();
      await this.#listen(appToken).catch((error) => {
        const cause = error?.message ?? 'the socket closed';
        if (!signal.aborted) this.#executions.resources.warn(`Slack's buttons do not work just now: ${cause}`);
      });
      pause = Date.now() - startedAt > SOUND_MS ? 0 : Math.min(2 * pause + 250, LONGEST_PAUSE_MS);
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  }

  /** Resolves when the connection has ended. */
  async #listen(appToken: string): Promise<void> {
    const { settings, warn } = this.#executions.resources;
    const { signal } = this.#stopping;
    const options = clientOptions(settings.slack.apiUrl, signal);
    const socket = new SocketModeClient({
      appToken,
      autoReconnectEnabled: false,
      logger: SILENT,
      clientOptions: options,
    });
    socket.on('interactive', ({ ack, body }) => {
      // Slack wants its acknowledgement within three seconds, whatever becomes of the click.
      Promise.all([ack(), handleClick(this.#executions, this.#channel, body)]).catch((error) =>
        warn(`A click in Slack failed: ${error.message}`, error),
      );
    });
    const disconnect = () => void socket.disconnect();
    signal.addEventListener('abort', disconnect);
    try {
      await Promise.all([new Promise((resolve) => socket.once('disconnected', resolve)), socket.start()]);
    } finally {
      signal.removeEventListener('abort', disconnect);
    }
  }
}
