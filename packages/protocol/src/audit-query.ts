import * as z from 'zod';
import { AuditEntry, AuditRecord } from './audit.ts';
import { Colour } from './verdict.ts';

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const Text = z.string().min(1).max(4096);

const Time = z
  .string()
  .transform((text, { issues }) => {
    const time = timeOf(text);
    if (!time)
      issues.push({ code: 'custom', message: 'must be an age such as 2h, or a date as YYYY-MM-DD', input: text });
    return time ?? '';
  })
  .describe('An age such as `30m`, `2h` or `7d`, or an ISO 8601 date or time');

/** Every condition must hold. */
export const AuditFilter = z.strictObject({
  since: Time.optional(),
  until: Time.optional(),
  type: z
    .string()
    .toLowerCase()
    .pipe(z.enum(AuditEntry.options.map(({ shape }) => shape.type.value)))
    .optional(),
  verdict: z.string().toUpperCase().pipe(Colour).optional(),
  code: Text.optional().describe("A verdict's code, or its start and then `*`"),
  caller: Text.optional().describe('The token that asked or decided'),
  session: Text.optional(),
  id: Text.optional().describe("The start of a request's id"),
  grep: Text.optional().describe('Text in the command'),
});
export type AuditFilter = z.output<typeof AuditFilter>;

export const AuditQuery = AuditFilter.extend({
  limit: z.coerce
    .number<number>({ error: 'must be a whole number from 1 to 1000' })
    .int()
    .min(1)
    .max(1000)
    .default(100),
  cursor: z
    .string()
    .regex(/^\d{4}-[\d-]{5}T[\d:.]{12}Z_\w{1,64}_\d{16}$/, 'must be the `next` of an earlier page')
    .optional(),
});
export type AuditQuery = z.input<typeof AuditQuery>;

export const AuditPage = z.object({
  records: z.array(AuditRecord).describe('Newest first'),
  next: z.string().nullable().describe('The cursor of the following page, if there is one'),
  unreachable: z.array(z.string()).optional().describe('Replicas whose records are missing from this page'),
});
export type AuditPage = z.infer<typeof AuditPage>;

/** In the form that records use, so that times compare as text. */
function timeOf(text: string): string | undefined {
  const [, amount, unit = ''] = /^(\d+) ?([smhdw])$/i.exec(text) ?? [];
  const age = Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? Number.NaN);
  // 01/02/2030 could be either of two days, so only the year-first order is taken. In a URL, `+01:00` arrives as ` 01:00`.
  const date = /^\d{4}-\d\d-\d\d/.test(text) && text.replace(/(?<=T[\d:.]+) (?=\d\d:?\d\d$)/, '+');
  return new Date(date || Math.max(0, Date.now() - age)).toJSON() ?? undefined;
}
