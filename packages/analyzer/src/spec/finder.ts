import type { Program } from './spec.ts';

/** Finds a program by one of its names. A name that ends in `*` stands for all that start so. */
export function programFinder<Named extends Pick<Program, 'names'>>(
  programs: readonly Named[],
): (name: string) => Named | undefined {
  const byName = new Map<string, Named>();
  const byPrefix: [string, Named][] = [];
  for (const spec of programs) {
    for (const name of spec.names) {
      if (name.endsWith('*')) byPrefix.push([name.slice(0, -1), spec]);
      else byName.set(name, spec);
    }
  }
  return (name) => byName.get(name) ?? byPrefix.find(([prefix]) => name.startsWith(prefix))?.[1];
}
