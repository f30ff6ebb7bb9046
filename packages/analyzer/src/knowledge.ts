import { inspector } from './inline/inspect.ts';
import { javascript } from './inline/javascript/dialect.ts';
import { inspectUnparsed } from './inline/one-liners/suspects.ts';
import { python } from './inline/python/dialect.ts';
import type { Knowledge } from './machine/trace.ts';
import { PROGRAMS } from './programs/index.ts';
import type { Program } from './spec/spec.ts';
import { readBash } from './syntax/bash/read.ts';
import { readCmd } from './syntax/cmd/read.ts';
import { readPowerShell } from './syntax/powershell/read.ts';

export const BUILT_IN: Knowledge = {
  shells: { bash: readBash, sh: readBash, zsh: readBash, powershell: readPowerShell, cmd: readCmd },
  inspectors: { python: inspector(python), javascript: inspector(javascript), other: inspectUnparsed },
  program: programFinder(PROGRAMS),
  isSecret: () => false,
};

/** The hook's bundle lists programs in this form, so that it evaluates only the specs that a command needs. */
interface Deferred extends Pick<Program, 'names'> {
  load(): Program;
}

export function programFinder(programs: readonly (Program | Deferred)[]): Knowledge['program'] {
  const byName = new Map<string, Program | Deferred>();
  const byPrefix: [string, Program | Deferred][] = [];
  for (const spec of programs) {
    for (const name of spec.names) {
      if (name.endsWith('*')) byPrefix.push([name.slice(0, -1), spec]);
      else byName.set(name, spec);
    }
  }
  return (name) => {
    const found = byName.get(name) ?? byPrefix.find(([prefix]) => name.startsWith(prefix))?.[1];
    return found && 'load' in found ? found.load() : found;
  };
}
