// The entry point of the thread that judges large commands.
import { compilePolicy } from '@shellgate/policy';
import type { RuleSettings } from '@shellgate/protocol';
import { type ErrorKind, GateError } from '@shellgate/protocol/errors';
import { type Case, judgeStatically } from '../evaluation/static-tier.ts';
import { type Parcel, pack } from './parcel.ts';

export interface Question extends Case {
  readonly rules: RuleSettings;
}

/** A GateError loses its class between threads, so it travels as data. */
export type Reply =
  | { readonly parcel: Parcel }
  | { readonly refusal: { readonly kind: ErrorKind; readonly message: string; readonly field?: string } };

export default async function replyTo(question: Question): Promise<Reply> {
  try {
    return { parcel: pack(await judgeStatically(question, compilePolicy(question.rules))) };
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    return { refusal: { kind: error.kind, message: error.message, field: error.field } };
  }
}
