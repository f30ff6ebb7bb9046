import { once } from 'node:events';
import { connect } from 'node:net';
import type { Resources } from '@shellgate/gate/resources';
import { agentClient } from '@shellgate/hooks/services/server';
import { assessModel } from '@shellgate/judge';
import type { Settings } from '@shellgate/protocol';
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

export async function server(settings: Settings): Promise<Diagnosis> {
  const { url } = settings.hooks;
  if (!url) return { state: 'off', detail: 'None: hooks judge on their own' };
  const { version } = await agentClient(settings, url).info({ signal: AbortSignal.timeout(PATIENCE_MS) });
  return { state: 'ok', detail: `shellgate ${version} at ${new URL(url).origin} accepts the token` };
}
