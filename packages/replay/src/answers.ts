import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { type Judge, type Opinion, questionKey } from '@shellgate/judge';
import { invalidInput, ModelReply, ModelUsage } from '@shellgate/protocol';
import * as z from 'zod';
import { parseJson } from './input/entry.ts';
import { onFile } from './input/sources.ts';

/** One line of an answers file. It holds a hash of the question, never its text. */
const RecordedAnswer = z
  .object({ v: z.literal(1), question: z.string(), model: z.string(), usage: ModelUsage.optional() })
  .and(z.union([z.object({ reply: ModelReply }), z.object({ cause: z.string() })]));
type RecordedAnswer = z.infer<typeof RecordedAnswer>;

const LINE_START = '{"v":1,';

/**
 * A judge that answers from the file at `path`. What is not there goes to `live` and is added at once, so that an
 * interrupted run resumes. With no `live` judge, nothing reaches the network.
 */
export function recordedJudge(path: string, live?: Judge): Judge {
  const text = live && !existsSync(path) ? '' : onFile(path, () => readFileSync(path, 'utf8'));
  const recorded = answersIn(text, path).filter(({ model }) => !live || model === live.model);
  const models = [...new Set(recorded.map(({ model }) => model))];
  if (models.length > 1)
    throw invalidInput(path, `holds answers of ${models.join(' and ')}; keep a file for each model`);
  const answers = new Map(recorded.map((answer) => [answer.question, answer]));
  const asked = new Map<string, Promise<Opinion>>();
  const append = (line: string) => onFile(path, () => appendFileSync(path, line));
  // This also finds out, before any call is paid for, whether the file can be written.
  if (live) append(text === '' || text.endsWith('\n') ? '' : '\n');

  function record(question: string, model: string, opinion: Opinion): Opinion {
    const usage = opinion.tier === 'cache' ? undefined : opinion.usage;
    const said = opinion.tier === 'fallback' ? { cause: opinion.cause } : { reply: opinion.reply };
    // A refusal or a malformed reply is an answer. An outage is not, and is tried again by the next run.
    if (usage || 'reply' in said) append(`${JSON.stringify({ v: 1, question, model, ...said, usage })}\n`);
    return opinion;
  }

  return {
    model: live?.model ?? models[0] ?? 'recorded answers',
    async review(given) {
      // Without this machine's own version, the answers can be used on another.
      const subject = { ...given, context: { ...given.context, version: undefined, distribution: undefined } };
      const question = questionKey(subject);
      const earlier = asked.get(question);
      if (earlier) return repeated(await earlier);
      const answer = answers.get(question);
      const opinion =
        live && !answer
          ? live.review(subject).then((fresh) => record(question, live.model, fresh))
          : Promise.resolve(opinionOf(answer));
      asked.set(question, opinion);
      return opinion;
    },
    // A replay leaves nothing in the gate's cache.
    listCached: async () => [],
    dropCached: async () => 0,
  };
}

function answersIn(text: string, path: string): RecordedAnswer[] {
  return text.split('\n').flatMap((line, index) => {
    const item = parseJson(line, index + 1);
    const wasInterrupted = 'fault' in item && LINE_START.startsWith(line.trim().slice(0, LINE_START.length));
    if (wasInterrupted) return [];
    const { data } = RecordedAnswer.safeParse('value' in item && item.value);
    if (!data) throw invalidInput(`${path}:${item.line}`, 'is not a recorded answer');
    return [data];
  });
}

function opinionOf(answer: RecordedAnswer | undefined): Opinion {
  if (!answer) return { tier: 'fallback', cause: 'no answer of the model is recorded for it' };
  const { usage, question } = answer;
  return 'reply' in answer
    ? { tier: 'llm', reply: answer.reply, cacheKey: question, usage }
    : { tier: 'fallback', cause: answer.cause, usage };
}

/** A repeat costs nothing, as it would with the gate's cache. */
function repeated(opinion: Opinion): Opinion {
  return opinion.tier === 'fallback'
    ? { tier: 'fallback', cause: opinion.cause }
    : { tier: 'cache', reply: opinion.reply, cacheKey: opinion.cacheKey };
}
