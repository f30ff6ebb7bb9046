// Fetches the packages that the shipped data is made from, with the ordinary clients. None of their code is installed or run.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'shellgate-data-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 28 });

/** The newest wheel of a PyPI project, unpacked. */
export function fromPyPI(name) {
  const folder = mkdtempSync(join(scratch, name));
  run('python3', '-m', 'pip', 'download', '--quiet', '--no-deps', '--only-binary=:all:', '--dest', folder, name);
  const [wheel] = readdirSync(folder);
  run('python3', '-m', 'zipfile', '--extract', join(folder, wheel), folder);
  return { folder: join(folder, name), version: wheel.split('-')[1] };
}

/** The newest version of an npm package, unpacked. */
export function fromNpm(name) {
  const [{ filename, version }] = JSON.parse(run('npm', 'pack', '--json', '--pack-destination', scratch, name));
  run('tar', '-xf', join(scratch, filename), '-C', scratch);
  return { folder: join(scratch, 'package'), version };
}

export function writeData(path, data) {
  const file = new URL(`../../packages/analyzer/src/${path}`, import.meta.url);
  writeFileSync(file, `${JSON.stringify(data, null, 2)}\n`);
}
