import { inTurn } from './cache/turns.ts';
import { createVerdictCache } from './cache/verdict-cache.ts';
import type { Consult } from './consult.ts';
import type { Judge, JudgeOptions, ModelInput, Opinion } from './port.ts';
import { buildPrompt } from './prompt/prompt.ts';
import { questionKey } from './prompt/question-key.ts';
import { resolveEndpoint } from './providers/endpoint.ts';

/** The model tier, or `undefined` with no provider. A bad setting is thrown as a `GateError` that names it. */
export function createJudge(options: JudgeOptions): Judge | undefined {
  const { settings, cache: store, redactor, environment } = options;
  const { provider, backup } = settings;
  if (!provider) return undefined;
  const primary = resolveEndpoint(provider, settings, 'llm', environment);
  const endpoints = backup ? [primary, resolveEndpoint(backup.provider, backup, 'llm.backup', environment)] : [primary];
  const models = endpoints.map(({ name, baseUrl, reasoningEffort }) => [name, baseUrl, reasoningEffort]);
  const cache = createVerdictCache(store, Math.ceil(settings.cacheSeconds * 1000));
  const underWay = new Map<string, Promise<Opinion>>();
  let consult: Promise<Consult> | undefined;

  async function review(subject: ModelInput): Promise<Opinion> {
    const key = questionKey(subject, subject.policyVersion, models);
    const shared = underWay.get(key);
    if (shared) return withoutUsage(await shared);
    const opinion = answer(subject, key).finally(() => underWay.delete(key));
    underWay.set(key, opinion);
    return opinion;
  }

  async function answer(subject: ModelInput, key: string): Promise<Opinion> {
    const until = performance.now() + settings.deadlineSeconds * 1000;
    const recallOrAsk = async () => (await recall(key, until)) ?? ask(subject, key, until);
    const opinion = (await recall(key, until)) ?? (await inTurn(store, key, until, recallOrAsk));
    return opinion ?? fallback(`the model timed out (the deadline is ${settings.deadlineSeconds} s)`);
  }

  async function recall(cacheKey: string, until: number): Promise<Opinion | undefined> {
    const reply = await cache.get(cacheKey, until);
    return reply && { tier: 'cache', reply, cacheKey };
  }

  async function ask(subject: ModelInput, key: string, until: number): Promise<Opinion> {
    consult ??= import('./consult.ts').then(({ createConsult }) => createConsult(endpoints, options));
    const answered = await (await consult)(buildPrompt(subject, subject.redactor ?? redactor), until);
    if ('cause' in answered) return { tier: 'fallback', ...answered };
    const model = answered.usage?.model ?? primary.name;
    await cache.put(
      { ...answered.reply, key, model, command: (subject.redactor ?? redactor).redactCode(subject.command) },
      until,
    );
    return { tier: 'llm', ...answered, cacheKey: key };
  }

  return {
    model: primary.name,
    review: (subject) => review(subject).catch((error) => fallback(redactor.redact(`the model tier failed: ${error}`))),
    listCached: cache.list,
    dropCached: cache.drop,
  };
}

function fallback(cause: string): Opinion {
  return { tier: 'fallback', cause };
}

/** A shared call is paid for once. */
function withoutUsage(opinion: Opinion): Opinion {
  return opinion.tier === 'cache' ? opinion : { ...opinion, usage: undefined };
}
