import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Settings } from '@shellgate/protocol';
import { Webhook } from 'standardwebhooks';
import { readSecretFile, writeSecretFile } from '../support/secret-file.ts';
import type { Message } from './outbox.ts';
import { slackMessage } from './slack.ts';

export type Attempt =
  | { readonly outcome: 'delivered' }
  | { readonly outcome: 'unwanted'; readonly cause: string }
  | { readonly outcome: 'failed'; readonly cause: string; readonly retryAfterMs?: number };

export type Sender = (message: Message, signal: AbortSignal) => Promise<Attempt>;

export const ATTEMPT_MS = 15_000;
const LONGEST_RETRY_AFTER_MS = 300_000;
const GONE = 410;

/** Signs and posts by Standard Webhooks. */
export function createSender({ webhook, home }: Settings, url: string): Sender {
  const signer = new Webhook(webhook.secret ?? generatedSecret(join(home, 'webhook-secret')));
  const format = webhook.format ?? (new URL(url).hostname === 'hooks.slack.com' ? 'slack' : 'standard');

  return async ({ id, event }, signal) => {
    const body = JSON.stringify(format === 'slack' ? slackMessage(event) : event);
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    const ending = new AbortController();
    const end = () => ending.abort(new Error(`no answer in ${ATTEMPT_MS / 1000} s`));
    const timer = setTimeout(end, ATTEMPT_MS);
    signal.addEventListener('abort', end);
    try {
      const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal: ending.signal });
      await response.body?.cancel();
      return attemptOf(response);
    } catch (error) {
      const { cause = error } = error as Error;
      return { outcome: 'failed', cause: (cause as NodeJS.ErrnoException).code ?? (cause as Error).message };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
  };
}

function attemptOf({ ok, status, headers }: Response): Attempt {
  if (ok) return { outcome: 'delivered' };
  const cause = `the receiver answered ${status}`;
  if (status === GONE) return { outcome: 'unwanted', cause };
  const retryAfter = headers.get('retry-after') ?? '';
  const asked = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return { outcome: 'failed', cause, retryAfterMs: asked > 0 ? Math.min(asked, LONGEST_RETRY_AFTER_MS) : undefined };
}

function generatedSecret(file: string): string {
  return readSecretFile(file) ?? writeSecretFile(file, `whsec_${randomBytes(32).toString('base64')}`);
}
