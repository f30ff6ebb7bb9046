import { normalize } from 'node:path';
import { entryAt, foldersBetween, isWithin, isWithinAny, realPath } from '../paths.ts';

const MAX_PATHS = 64;
const MAX_DEPTH = 16;
const ABSOLUTE_PATH = /'(\/[^'\n]*)'|"(\/[^"\n]*)"|(?<![\w.:/~])(\/(?:\\ |[^\s'";|&<>()])+)/g;

/**
 * Effects hold real paths, but the command goes by the paths that it spells out. These are the links on their way
 * that lead to something granted, each with its real path.
 */
export function linksNamedIn(words: readonly string[], granted: readonly string[]): [string, string][] {
  const spelled = words.flatMap((word) => [
    ...(word.startsWith('/') ? [word] : []),
    ...[...word.matchAll(ABSOLUTE_PATH)].map(([, single, double, bare]) => single ?? double ?? bare ?? ''),
  ]);
  return [...new Set(spelled)].slice(0, MAX_PATHS).flatMap((text): [string, string][] => {
    const path = normalize(text.replaceAll('\\ ', ' ')).split('/', MAX_DEPTH).join('/').replace(/\/$/, '');
    if (isWithinAny(path, [...granted, '/proc', '/dev'])) return [];
    const link = [...foldersBetween('/', path), path].find((part) => entryAt(part)?.isSymbolicLink());
    if (!link) return [];
    const real = realPath(link);
    return granted.some((grant) => isWithin(real, grant) || isWithin(grant, real)) ? [[link, real]] : [];
  });
}
