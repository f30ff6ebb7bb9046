// The entry point of the thread that judges large commands.
import { compilePolicy } from '@shellgate/policy';
import type { ErrorKind, RuleSettings } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { judgeStatically, type StaticInput } from '../evaluation/static-tier.ts';
import { type PackedResult, pack } from './packed-result.ts';

export interface WorkerRequest extends StaticInput {
  readonly rules: RuleSettings;
}

/** A GateError loses its class between threads, so it travels as data. */
export type Reply =
  | { readonly packedResult: PackedResult }
  | { readonly refusal: { readonly kind: ErrorKind; readonly message: string; readonly field?: string } };

export default async function replyTo(question: WorkerRequest): Promise<Reply> {
  try {
    return { packedResult: pack(await judgeStatically(question, compilePolicy(question.rules))) };
  } catch (error) {
    if (!(error instanceof GateError)) throw error;
    return { refusal: { kind: error.kind, message: error.message, field: error.field } };
  }
}
