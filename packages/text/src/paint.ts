import { styleText } from 'node:util';

/** Colours text for stdout, if that is a terminal. Node 20 checks only when the stream is named. */
export function paint(format: Parameters<typeof styleText>[0], text: string): string {
  return styleText(format, text, { stream: process.stdout });
}
