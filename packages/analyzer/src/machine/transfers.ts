import { type Claim, inspect, read, type TransferClaim, write } from '../claims.ts';
import { baseName, join, parentOf } from '../paths/path.ts';
import { isHomeFolder, tempFolderOf } from '../paths/places.ts';
import { hasWildcard, showMarkers, type Word } from '../words/word.ts';
import { secretAt } from './find-secrets.ts';
import { locate, typeAt } from './locate.ts';
import { contentAt } from './scripts.ts';
import type { Site } from './trace.ts';

/** A copy, move or link as reads, writes and deletes. What the file held or led to goes with it. */
export function transferClaims({ how, from, to, recursive }: TransferClaim, site: Site): Claim[] {
  const destinations = destinationsOf(from, to, site);
  if (how === 'link') return destinations.flatMap((destination) => linkClaims(from, destination, site));

  const source = locate(from.text, site, how === 'copy');
  const isTree = recursive ?? (how === 'move' && mayBeFolder(source, site));
  const content = contentAt(source, site);
  const writes = destinations.map((destination) => write(destination, { content, recursive: isTree }));
  if (how === 'copy') return [read(from, { recursive }), ...writes];

  site.trace.files.fresh.length = 0;
  const movedTo = showMarkers(locate(destinations[0]?.text ?? to.text, site));
  return [{ claim: 'file', action: { kind: 'delete', movedTo }, path: from, recursive: isTree }, ...writes];
}

/** Inside `to` when that is a folder. When nobody knows, a name that matters there is judged as well. */
function destinationsOf(from: Word, to: Word, site: Site): Word[] {
  const name = baseName(from.text.replace(/(?<!\/)\/+$/, ''));
  const inside = { text: join(to.text, name), source: to.source };
  const path = locate(to.text, site);
  const type = typeAt(path, site);
  const { home, workspace } = site.trace.context;
  const isKnownFolder = path === workspace || tempFolderOf(path) === path || isHomeFolder(path, home);
  if (type === 'directory' || isKnownFolder || /(^|\/)\.{0,2}$/.test(to.text) || hasWildcard(from.text))
    return [inside];
  const mayMatter = type === undefined && (name.startsWith('.') || /\/\.[^/]+$|^\/etc/.test(path));
  return mayMatter && name !== baseName(path) && mayBeFolder(path, site) && !secretAt(path, site) ? [to, inside] : [to];
}

function mayBeFolder(path: string, site: Site): boolean {
  const type = typeAt(path, site);
  return type === undefined ? !/.\.\w+$/.test(baseName(path)) : type === 'directory';
}

function linkClaims(target: Word, link: Word, site: Site): Claim[] {
  const path = locate(link.text, site, false);
  const leadsTo = locate(target.text, { ...site, cwd: parentOf(path) });
  const through = { ...target, text: leadsTo };
  site.trace.files.link(path, leadsTo);
  return [secretAt(showMarkers(leadsTo), site) ? read(through) : inspect(through), write(link, { isLink: true })];
}
