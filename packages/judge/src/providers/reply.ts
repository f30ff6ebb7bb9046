import { Colour, type ModelReply } from '@shellgate/protocol';
import { type Redactor, visibleLine } from '@shellgate/text';
import * as z from 'zod';
import type { Completion } from './port.ts';

const MAX_SENTENCE_LENGTH = 500;

/** In the subset of JSON Schema that every provider takes. The reason is first so that the verdict follows from it. */
export const REPLY_SCHEMA = {
  type: 'object' as const,
  properties: {
    reason: { type: 'string' },
    verdict: { type: 'string', enum: Colour.options },
    suggestion: { anyOf: [{ type: 'string' }, { type: 'null' }] },
  },
  required: ['reason', 'verdict', 'suggestion'],
  additionalProperties: false,
};

const Reply = z.object({
  verdict: z.string().toUpperCase().pipe(Colour),
  reason: z.string().trim().min(1),
  suggestion: z.string().trim().nullish(),
});

export type Reading = { readonly reply: ModelReply } | { readonly cause: string };

export function readReply({ ending, text }: Completion, redactor: Redactor): Reading {
  if (ending === 'refused') return { cause: 'the model refused to answer' };
  if (ending === 'cut-off') return { cause: "the model's reply was cut off" };
  const { data } = Reply.safeParse(parseJson(text));
  if (!data || hasRepeatedKey(text)) return { cause: "the model's reply was malformed" };
  const { verdict, reason, suggestion } = data;
  return {
    reply: {
      verdict,
      reason: sentence(reason, redactor),
      suggestion: suggestion ? sentence(suggestion, redactor) : null,
    },
  };
}

/** A provider's words reach people and agents, and may repeat anything that it was sent. */
export function sentence(text: string, redactor: Redactor): string {
  const line = visibleLine(redactor.redact(text).replace(/\s+/g, ' '));
  return line.length > MAX_SENTENCE_LENGTH ? `${line.slice(0, MAX_SENTENCE_LENGTH)}…` : line;
}

/** JSON.parse keeps the last of two verdicts, and text that the model quotes could have added that one. */
function hasRepeatedKey(json: string): boolean {
  const keys = [...json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g)].flatMap(([, text = '', colon]) =>
    colon ? JSON.parse(text).toLowerCase() : [],
  );
  return new Set(keys).size < keys.length;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
