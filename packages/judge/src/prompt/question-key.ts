import { createHash } from 'node:crypto';
import type { ModelInput } from '../port.ts';
import { PROMPT_VERSION } from './instructions.ts';
import { sectionsOf } from './prompt.ts';

/** Names what a model would be asked. It is taken before redaction, which can make two commands look alike. */
export function questionKey(subject: ModelInput, ...more: readonly unknown[]): string {
  const question = [PROMPT_VERSION, subject.profile, subject.guidance, sectionsOf(subject), ...more];
  return createHash('sha256').update(JSON.stringify(question)).digest('hex').slice(0, 32);
}
