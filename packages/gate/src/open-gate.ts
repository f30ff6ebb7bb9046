import { Caller, type GateApi, GateError, parseInput } from '@shellgate/protocol';
import { type Actor, OWNER } from './callers/actor.ts';
import { apiFor } from './callers/api.ts';
import { RateLimit } from './callers/rate-limit.ts';
import { createSignIns } from './callers/sign-ins.ts';
import { createTokens } from './callers/tokens.ts';
import { Executions } from './executions/executions.ts';
import type { Backlog, Gate } from './port.ts';
import type { Resources } from './resources.ts';
import { keys } from './storage/keys.ts';

/** Its own methods act for `actor`. */
export function openGate(resources: Resources, actor: Actor = OWNER): Gate {
  const executions = new Executions(resources);
  const rateLimit = new RateLimit(resources);
  const apis = new WeakMap<Caller, GateApi>();
  let closed: Promise<void> | undefined;

  return {
    ...apiFor(actor, executions, rateLimit),
    settings: resources.settings,
    tokens: createTokens(resources),
    signIns: createSignIns(resources),
    as(caller) {
      const api = apis.get(caller) ?? apiFor(parseInput(Caller, caller, 'caller'), executions, rateLimit);
      apis.set(caller, api);
      return api;
    },
    on(name, listener) {
      const events: NodeJS.EventEmitter = resources.events;
      function heard(...event: Parameters<typeof listener>): void {
        try {
          listener(...event);
        } catch (error) {
          resources.warn(`A listener for ${name} failed`, error);
        }
      }
      events.on(name, heard);
      return () => void events.off(name, heard);
    },
    async start() {
      resources.judging();
      resources.audit.assertWritable();
      await Promise.all([resources.runner(), executions.wake().catch(tolerateOutage(resources))]);
    },
    obstacles: () => obstaclesTo(executions),
    backlog: () => backlogOf(executions),
    close() {
      closed ??= executions.close();
      return closed;
    },
  };
}

/** Verdicts need no store, so a gate starts without it and takes executions once it is back. */
function tolerateOutage({ warn }: Resources): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof GateError) || error.kind !== 'unavailable') throw error;
    warn(`Executions wait: ${error.message}`, error);
  };
}

async function backlogOf({ ledger, runs }: Executions): Promise<Backlog> {
  const open = await ledger.listOpen().catch(() => undefined);
  const waitingSince = open?.filter(({ stage }) => stage === 'pending').map(({ createdAt }) => createdAt);
  return { waitingSince, queuedRuns: runs.queuedCount };
}

async function obstaclesTo(executions: Executions): Promise<string[]> {
  const { resources, presence } = executions;
  const checks = await Promise.allSettled([
    executions.ready().then(() => resources.store.get(keys.lease(presence.holder))),
    resources.runner().then(() => resources.audit.assertWritable()),
  ]);
  return checks.flatMap((check) => (check.status === 'rejected' ? check.reason.message : []));
}
