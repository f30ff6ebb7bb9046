import { FORMATS, type Limit } from '@shellgate/replay';
import { type Command, InvalidArgumentError, Option } from 'commander';

/** The flags of every command that reads datasets. */
export function withFileFlags(command: Command): Command {
  return command
    .addOption(new Option('--format <format>', "the files' format, where it is not clear from them").choices(FORMATS))
    .option('--encoding <name>', 'of files with no byte-order mark, such as windows-1252 (default: utf-8)', encoding);
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** `3` is a number of records, and `2.5%` a share of them. */
export function limit(text: string): Limit {
  return /^\d+$/.test(text) ? { value: Number(text), unit: 'count' } : percentage(text);
}

// The sign is required: a bare 0.9 could mean 90% or 0.9%.
export function percentage(text: string): Limit {
  const value = Number(/^(\d+(?:\.\d+)?) ?%$/.exec(text)?.[1]);
  if (!(value <= 100)) throw new InvalidArgumentError('Give a share from 0% to 100%, with its percent sign.');
  return { value, unit: 'percent' };
}

function encoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('That is not a known encoding.');
  }
}
