import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const DATASETS = fileURLToPath(new URL('../../datasets/', import.meta.url));

/** The files that the command line names, or else the project's own datasets. */
export function filesToRead() {
  const named = process.argv.slice(2);
  return named.length > 0 ? named : readdirSync(DATASETS).map((name) => DATASETS + name);
}

/** The records in a JSONL file that every gate can read: shell text for Linux or macOS. */
export function recordsIn(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  const records = lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line.trim()));
  return records.filter(({ command, context: { os = '', shell = '' } = {} }) => {
    const isForWindows = /^win/i.test(os) || /^(powershell|pwsh|cmd)/i.test(shell);
    return typeof command === 'string' && !isForWindows;
  });
}
