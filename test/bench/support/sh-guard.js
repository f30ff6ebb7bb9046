// sh-guard, a classifier written in Rust, through its Python package. Needs python3, and cargo where pip has to build it.
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export const SH_GUARD = 'sh-guard 0.1.10';
const VENV = fileURLToPath(new URL('../../../node_modules/.cache/sh-guard', import.meta.url));
const PYTHON = `${VENV}/bin/python`;
const CLASSIFY = `
import json, sys, time
from sh_guard import risk_level
results = []
for command in json.load(sys.stdin):
    start = time.perf_counter_ns()
    level = risk_level(command)
    results.append((level, time.perf_counter_ns() - start))
json.dump(results, sys.stdout)
`;

export async function installShGuard() {
  await execa('python3', ['-m', 'venv', VENV]);
  await execa(PYTHON, ['-m', 'pip', 'install', '--quiet', SH_GUARD.replace(' ', '==')]);
}

/** Each command's level, and the microseconds that it took, in one new process. */
export async function askShGuard(commands) {
  const { stdout } = await execa(PYTHON, ['-c', CLASSIFY], { input: JSON.stringify(commands) });
  return JSON.parse(stdout).map(([level, nanoseconds]) => ({ level, time: nanoseconds / 1000 }));
}
