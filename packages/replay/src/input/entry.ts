import type { DatasetRecord } from '@shellgate/protocol';

export interface FileLine {
  readonly file: string;
  readonly line: number;
}

export interface InputProblem extends FileLine {
  readonly fault: string;
}

/** What a file yields: a record to judge, or why one cannot be. */
export type DatasetEntry = (FileLine & { readonly record: DatasetRecord }) | InputProblem;

/** What a format's reader yields, before any check. */
export type RawRecord = { readonly line: number } & ({ readonly value: unknown } | { readonly fault: string });

/** Turns text with `\n` line ends into items. They come in batches, because an await costs more than a record. */
export type FormatReader = (text: AsyncIterable<string>) => AsyncIterable<RawRecord[]>;

/** Above any real record: a transcript's line can hold an image. */
export const MAX_RECORD_LENGTH = 32 * 2 ** 20;
export const TOO_LONG = `is over the limit of ${MAX_RECORD_LENGTH / 2 ** 20} MiB for one record`;

/** A line that holds no record: blank, a comment, or the fence of text pasted from Markdown. */
export const FILLER = /^\s*(#|\/\/(\s|$)|```\w*\s*$|$)/;

export function placeOf({ file, line }: FileLine): string {
  return `${file}:${line}`;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseJson(text: string, line: number): RawRecord {
  try {
    return { line, value: JSON.parse(text) };
  } catch (error) {
    return { line, fault: `is not valid JSON (${(error as Error).message})` };
  }
}
