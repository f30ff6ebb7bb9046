import { isPattern, isWithin, matchesName } from '@shellgate/analyzer';
import type { Target } from '@shellgate/protocol';

/** Whether two targets could reach the same file. With wildcards it errs towards yes. */
export function overlap(a: Target, b: Target): boolean {
  if (a.match === 'unknown' || b.match === 'unknown') return a.path === b.path;
  if (a.match === 'exact' && b.match === 'exact') return holds(a, b) || holds(b, a);
  const [left, right] = [namesIn(a), namesIn(b)];
  for (const [index, name] of left.entries()) {
    const other = right[index];
    if (other === undefined) return b.recursive === true;
    if (name.includes('**')) return b.recursive === true || mayBeOne(left.at(-1), right.at(-1));
    if (other.includes('**')) return overlap(b, a);
    if (!mayBeOne(name, other)) return false;
  }
  return left.length === right.length || a.recursive === true;
}

function holds(outer: Target, inner: Target): boolean {
  return outer.recursive ? isWithin(inner.path, outer.path) : inner.path === outer.path;
}

function namesIn({ path }: Target): string[] {
  return path.split('/').filter(Boolean);
}

/** Two patterns are compared only by what stands before their first wildcard and after their last. */
function mayBeOne(a = '', b = ''): boolean {
  if (!isPattern(a)) return matchesName(b, a);
  if (!isPattern(b)) return matchesName(a, b);
  const [[startA, endA], [startB, endB]] = [fixedEnds(a), fixedEnds(b)];
  return (startA.startsWith(startB) || startB.startsWith(startA)) && (endA.endsWith(endB) || endB.endsWith(endA));
}

function fixedEnds(pattern: string): [start: string, end: string] {
  const pieces = pattern.split(/[*?]/);
  return [pieces[0] ?? '', pieces.at(-1) ?? ''];
}
