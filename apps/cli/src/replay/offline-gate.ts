import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  createEvaluator,
  redactedParts,
  redactedRecord,
  redactedVerdictAndText,
  redactorFor,
} from '@shellgate/gate/internal';
import { createJudge, type Judge } from '@shellgate/judge';
import { invalidInput, type KeyValueStore, type Settings } from '@shellgate/protocol';
import { type Evaluate, recordedJudge } from '@shellgate/replay';
import { openEmbeddedStore } from '@shellgate/store';
import type { Redactor } from '@shellgate/text';

export interface OfflineFlags {
  readonly contained?: boolean;
  readonly model?: boolean;
  readonly answers?: string;
}

export interface OfflineGate {
  readonly evaluate: Evaluate;
  readonly redact: (text: string) => string;
  readonly concurrency: number;
  readonly model: string | undefined;
  readonly profile: string;
  readonly policyFile: string | undefined;
  readonly policyVersion: string;
  close(): Promise<void>;
}

/** The gate's evaluator, cut off from the disk, the audit log and the live cache, and from the model unless asked. */
export function openOfflineGate(settings: Settings, { contained, model, answers }: OfflineFlags = {}): OfflineGate {
  const redactor = redactorFor(settings);
  const live = model ? openLiveJudge(settings, redactor) : undefined;
  const judge = answers === undefined ? live?.judge : recordedJudge(answers, live?.judge);
  // The policy file is not watched: one replay has one policy.
  const evaluator = createEvaluator({ settings: { ...settings, watch: undefined }, judge });
  const containment = contained ? 'contained' : 'delegated';
  return {
    async evaluate(request, files, recorded) {
      const evaluation = await evaluator.evaluate(request, { ...recorded, files, containment });
      const { verdict, commandText } = redactedVerdictAndText(evaluation);
      return {
        verdict,
        commandText,
        outcome: evaluation.outcome,
        usage: evaluation.usage,
        parts: () => redactedParts(evaluation, verdict),
        redactRecord: (record) => redactedRecord(record, evaluation.redactor),
      };
    },
    redact: (text) => redactor.redact(text),
    concurrency: live ? settings.llm.concurrency : 1,
    model: judge?.model,
    profile: evaluator.profile,
    policyFile: settings.policyFile,
    policyVersion: evaluator.policyVersion,
    close: async () => live?.cache.close(),
  };
}

function openLiveJudge(settings: Settings, redactor: Redactor): { judge: Judge; cache: KeyValueStore } {
  const folder = mkdtempSync(join(tmpdir(), 'shellgate-replay-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const cache = openEmbeddedStore(folder);
  const judge = createJudge({ settings: settings.llm, cache, redactor });
  if (!judge) throw invalidInput('--model', 'no model is configured. Set SHELLGATE_LLM_PROVIDER');
  return { judge, cache };
}
