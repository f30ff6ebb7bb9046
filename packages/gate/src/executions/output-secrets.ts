import { isSecretName } from '@shellgate/analyzer/words/variables';
import { type ExecuteRequest, invalidInput } from '@shellgate/protocol';

/** Each line is searched for in all of the output. A large private key has about 50. */
const MAX_LINES = 256;

/** The values that a run is given under secret-like names, which its output must not show. */
export function secretsGiven({ env = {} }: ExecuteRequest): string[] {
  const lines = Object.entries(env).flatMap(([name, value]) => (isSecretName(name) ? value.split(/[\r\n]+/) : []));
  if (lines.length > MAX_LINES) throw invalidInput('env', `holds over ${MAX_LINES} lines under secret-like names`);
  return lines;
}
