// What the other packages use of the gate. `index.ts` is the published library, so it cannot hold these.

export { verdictEntry } from './audit/verdict-entry.ts';
export type { Actor } from './callers/actor.ts';
export { type Card, cardFor, repeats } from './card/card.ts';
export { announceAddress, announcedAddress } from './config/address.ts';
export { installedAt } from './config/installed-at.ts';
export { policyFileOf } from './config/policy-path.ts';
export { redactorFor, secretsOf } from './config/secrets.ts';
export { defaultStateFolder } from './config/state-folder.ts';
export { hostPath, statedContext } from './evaluation/context.ts';
export { destinationsOf } from './evaluation/destinations.ts';
export { createEvaluator } from './evaluation/evaluator.ts';
export { detectPlatform, hostOs } from './evaluation/platform.ts';
export type { EvaluateOptions, Evaluation, Evaluator } from './evaluation/port.ts';
export { type Binding, bindingOf, changeForTheWorse, jobOf } from './executions/binding.ts';
export { executionOn } from './executions/clearance.ts';
export { findRepository, textOf } from './facts/git-files.ts';
export { Resources } from './resources.ts';
export { filesLost } from './standing/concerns.ts';
export { digest } from './support/digest.ts';
export { readSecretFile } from './support/secret-file.ts';
export { type AssessedRequest, assess, GRANTED } from './verdicts/assess.ts';
export {
  redactCommand,
  redactedEvaluation,
  redactedParts,
  redactedRecord,
  redactedVerdictAndText,
} from './verdicts/redaction.ts';
export { announceDestruction } from './webhooks/destruction.ts';
export { sessionState } from './workspaces/ownership.ts';
