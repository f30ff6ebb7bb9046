import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const BIN = fileURLToPath(new URL('../../../dist/shellgate.cjs', import.meta.url));

/** Runs the built CLI with no variables but PATH and those given, which should include a temp HOME. */
export function runCli(words, { env, ...options }) {
  return execa(process.execPath, [BIN, ...words], {
    reject: false,
    extendEnv: false,
    env: { PATH: process.env.PATH, ...env },
    ...options,
  });
}
