import { type Approval, type GateApi, GateError } from '@shellgate/protocol';
import * as z from 'zod';
import type { Markup } from '../views/text.ts';

/** What a page already shows, so that only what can still change is read and sent. */
export const Drawn = z.strictObject({
  /** The status of each item, by its key. Absent when the view is drawn afresh. */
  drawn: z
    .array(z.tuple([z.string(), z.string()]))
    .max(20_000)
    .transform((entries) => new Map(entries))
    .optional(),
  /** Where the activity view's feed begins. */
  since: z.iso.datetime().optional(),
});

export interface PartRequest extends z.output<typeof Drawn> {
  /** A part only reads: for a viewer, this is the owner's API. */
  readonly api: GateApi;
  readonly id: string;
  readonly query: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

/** The data of one view, as markup. `assets/items.browser.js` says how it is merged into the page. */
export type PagePart = (request: PartRequest) => Promise<Markup>;

export function isOpen(status: string | undefined): boolean {
  return status === 'pending' || status === 'running';
}

/** A verdict that only was asked for has no execution, and an old one has lost it. */
export function findApproval(api: GateApi, id: string): Promise<Approval | undefined> {
  return api.getApproval(id).catch(ifMissing);
}

export function ifMissing(error: unknown): undefined {
  if (error instanceof GateError && error.kind === 'not-found') return undefined;
  throw error;
}
