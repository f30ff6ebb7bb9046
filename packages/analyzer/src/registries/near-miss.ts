/** Shorter names are too close to one another to tell a slip from another package. */
const SHORTEST = 5;

/** Whether one slip of the hand, or only the separators, tell the two names apart. */
export function isNearMiss(name: string, known: string): boolean {
  if (name === known || known.length < SHORTEST || Math.abs(name.length - known.length) > 2) return false;
  let same = 0;
  while (name[same] === known[same]) same++;
  const [given, meant] = [name.slice(same), known.slice(same)];
  if (withoutSeparators(given) === withoutSeparators(meant)) return true;
  const isSwap = given[0] === meant[1] && given[1] === meant[0] && given.slice(2) === meant.slice(2);
  return isSwap || given.slice(1) === meant.slice(1) || given === meant.slice(1) || given.slice(1) === meant;
}

const withoutSeparators = (name: string): string => name.replace(/[-_.]/g, '');
