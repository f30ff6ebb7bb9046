import { inspector } from './inline/inspect.ts';
import { javascript } from './inline/javascript/dialect.ts';
import { inspectUnparsed } from './inline/one-liners/suspects.ts';
import { python } from './inline/python/dialect.ts';
import type { Knowledge } from './machine/trace.ts';
import { PROGRAMS } from './programs/index.ts';
import type { Program } from './spec/spec.ts';
import { readBash } from './syntax/bash/read.ts';

export const BUILT_IN: Knowledge = {
  shells: { bash: readBash, sh: readBash, zsh: readBash },
  inspectors: { python: inspector(python), javascript: inspector(javascript), other: inspectUnparsed },
  program: programFinder(PROGRAMS),
  isSecret: () => false,
};

export function programFinder(programs: readonly Program[]): Knowledge['program'] {
  const byName = new Map<string, Program>();
  const byPrefix: [string, Program][] = [];
  for (const spec of programs) {
    for (const name of spec.names) {
      if (name.endsWith('*')) byPrefix.push([name.slice(0, -1), spec]);
      else byName.set(name, spec);
    }
  }
  return (name) => byName.get(name) ?? byPrefix.find(([prefix]) => name.startsWith(prefix))?.[1];
}
