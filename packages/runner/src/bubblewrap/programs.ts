import type { RunnerHost } from '../host.ts';
import { findProgram, searchPath } from '../process/programs.ts';

export type Programs = Readonly<Record<'bwrap' | 'nsenter' | 'prlimit' | 'bash' | 'perl', string>>;

export function findPrograms({ environment }: RunnerHost): Programs {
  // PATH decides for bubblewrap, so that an operator can put a newer one before the system's.
  const bwrap = required('bwrap', searchPath(environment.PATH));
  return {
    bwrap,
    nsenter: required('nsenter'),
    prlimit: required('prlimit'),
    bash: required('bash'),
    perl: required('perl'),
  };
}

function required(name: string, folders?: string[]): string {
  const path = findProgram(name, folders);
  if (!path) throw new Error(`${name} is not installed`);
  return path;
}
