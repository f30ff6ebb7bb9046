import { fileURLToPath } from 'node:url';

/** The folder of the bundle that is running, which is the gate's own code. */
export function installedAt(): string | undefined {
  return /^.*[/\\]dist(?=[/\\])/.exec(fileURLToPath(import.meta.url))?.[0];
}
