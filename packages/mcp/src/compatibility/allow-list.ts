import { basename } from 'node:path';
import { analyze, BUILT_IN, NO_FACTS } from '@shellgate/analyzer';
import { detectPlatform, statedContext } from '@shellgate/gate/internal';
import { Command, GateError, parseInput } from '@shellgate/protocol';

export interface AllowList {
  readonly names: readonly string[];
  readonly patterns: readonly RegExp[];
}

/** The list only narrows: the gate still judges what passes. It also covers what `env`, `xargs` or `sh -c` starts. */
export function assertListed(command: Command, written: readonly string[], { names, patterns }: AllowList): void {
  const isListed = (name: string) => names.includes(name) || patterns.some((pattern) => pattern.test(name));
  const { context } = statedContext({}, detectPlatform({}));
  const { parts } = analyze({ command: parseInput(Command, command, 'command'), context }, NO_FACTS, BUILT_IN);
  // The analyzer names an installed program without its folder.
  const started = parts
    .filter(({ program, suspected }) => program !== '' && !suspected)
    .map(({ program }) => written.find((word) => basename(word) === program) ?? program);
  const unlisted = [...written, ...started].find((name) => !isListed(name));
  if (unlisted !== undefined) throw new GateError('forbidden', `Command not allowed: ${unlisted}`);
}
