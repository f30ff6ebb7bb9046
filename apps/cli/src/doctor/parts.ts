import { once } from 'node:events';
import { connect } from 'node:net';
import { announcedAddress, type Resources } from '@shellgate/gate/internal';
import { agentClient } from '@shellgate/hooks';
import { assessModel } from '@shellgate/judge';
import type { GateError, Settings } from '@shellgate/protocol';
import type { Diagnosis } from './check.ts';

const PATIENCE_MS = 5000;
const MODEL_STATES = { sound: 'ok', strict: 'warn', unreliable: 'fail', unsafe: 'fail' } as const;

export async function sandbox(resources: Resources): Promise<Diagnosis> {
  const { kind, advice } = (await resources.runner()).sandbox;
  if (kind === 'none') return { state: 'warn', detail: 'None works, so tests and builds need approval', mend: advice };
  if (kind !== 'off') return { state: 'ok', detail: `${kind} works` };
  return { state: 'warn', detail: 'Switched off', mend: 'Outside a container, remove `execution.confinement: off`.' };
}

export async function store({ settings, stores, audit }: Resources): Promise<Diagnosis> {
  audit.assertWritable();
  const probe = [{ key: 'doctor', value: '', lifetimeMs: 1000 }];
  await Promise.all([stores.state.commit(probe), stores.cache.get('doctor')]);
  const mend = await stores.state.checkDurability();
  const detail = `The ${settings.store.kind} store and the audit log in ${settings.home} can be written`;
  return { state: mend ? 'warn' : 'ok', detail, mend };
}

export async function model({ settings, stores, redactor }: Resources): Promise<Diagnosis> {
  const score = await assessModel({ settings: settings.llm, cache: stores.cache, redactor });
  if (!score) {
    const mend = 'To be asked less, set SHELLGATE_LLM_PROVIDER and SHELLGATE_LLM_API_KEY.';
    return { state: 'off', detail: 'None: what the rules cannot settle goes to a person', mend };
  }
  const detail = `${score.model} is ${score.rating}: ${score.right} of ${score.total} samples right`;
  return { state: MODEL_STATES[score.rating], detail, mend: score.advice };
}

/** Only connects, since a message would page someone. */
export async function webhook({ webhook: { url } }: Settings): Promise<Diagnosis> {
  if (!url) return { state: 'off', detail: 'None', mend: 'To be told of waiting commands, set SHELLGATE_WEBHOOK_URL.' };
  const { host, hostname, port, protocol } = new URL(url);
  const socket = connect(Number(port) || (protocol === 'https:' ? 443 : 80), hostname.replace(/^\[|\]$/g, ''));
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return { state: 'ok', detail: `${host} takes connections; no message was sent` };
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    throw new Error(`${host} cannot be reached (${name === 'AbortError' ? 'no answer' : code})`);
  } finally {
    socket.destroy();
  }
}

/** Asks Slack nothing, since a second connection would take some of the running gate's clicks. */
export function slack({ slack: { channel, botToken, appToken, approvers } }: Settings): Diagnosis {
  if (!channel && !botToken && !appToken) return { state: 'off', detail: 'None' };
  const count = Object.keys(approvers).length;
  if (channel && botToken && appToken && count > 0)
    return { state: 'ok', detail: `Channel ${channel}; approvers: ${count}. The tokens were not tried` };
  const mend =
    'Give the service slack.channel, slack.approvers, SHELLGATE_SLACK_BOT_TOKEN and SHELLGATE_SLACK_APP_TOKEN.';
  return { state: 'warn', detail: 'Only partly set up, so nobody can decide there', mend };
}

/** The configured one, or else one that is running from the same state folder. */
export async function server(settings: Settings): Promise<Diagnosis> {
  const url = settings.hooks.url ?? announcedAddress(settings.home);
  if (!url) return { state: 'off', detail: 'None is running' };
  const { origin } = new URL(url);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    const { version } = await agentClient(settings, url).info({ signal });
    return { state: 'ok', detail: `shellgate ${version} at ${origin} accepts the token` };
  } catch (error) {
    if (settings.hooks.url) throw error;
    const { kind } = error as GateError;
    // A server that was killed leaves its address behind.
    if (kind === 'unavailable') return { state: 'off', detail: `None is running: the one at ${origin} has gone` };
    const detail = `A server was started at ${origin}, but: ${(error as Error).message}`;
    return { state: 'warn', detail, mend: 'Set SHELLGATE_AGENT_TOKEN as it was set for the server, or restart that.' };
  }
}
