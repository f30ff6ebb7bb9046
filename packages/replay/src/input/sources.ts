import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { invalidInput } from '@shellgate/protocol';

export interface InputFile {
  /** `-` is standard input. */
  readonly path: string;
  /** 0 where it is not known. */
  readonly bytes: number;
}

const DATASET_NAME = /\.(jsonl|ndjson|csv|tsv)$/i;

/** The files that the paths name, a folder standing for the datasets below it. A bad path is refused before any work. */
export function findSources(paths: readonly string[]): InputFile[] {
  return paths.flatMap((path) => {
    if (path === '-') return [{ path, bytes: 0 }];
    const stats = onFile(path, () => statSync(path));
    if (!stats.isDirectory()) return [{ path, bytes: stats.size }];
    const names = onFile(path, () => readdirSync(path, { recursive: true, encoding: 'utf8' }));
    const files = names.filter((name) => DATASET_NAME.test(name)).map((name) => join(path, name));
    if (files.length === 0) throw invalidInput(path, 'holds no .jsonl, .csv or .tsv file');
    return findSources(files.sort().filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile()));
  });
}

/** Runs a file operation, and turns its failure into a refusal that names the file. */
export function onFile<Result>(path: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw fileError(path, error);
  }
}

export function fileError(path: string, error: unknown): unknown {
  const { syscall, message } = error as NodeJS.ErrnoException;
  return syscall ? invalidInput(path, message.replace(/^\w+: |, \w+( '.*)?$/g, '')) : error;
}
