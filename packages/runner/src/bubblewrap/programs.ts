import { findProgram } from '../process/programs.ts';

export type Programs = Readonly<Record<'bwrap' | 'nsenter' | 'prlimit' | 'bash', string>>;

export function findPrograms(): Programs {
  const find = (name: string) => {
    const path = findProgram(name);
    if (!path) throw new Error(`${name} is not installed`);
    return path;
  };
  return { bwrap: find('bwrap'), nsenter: find('nsenter'), prlimit: find('prlimit'), bash: find('bash') };
}
