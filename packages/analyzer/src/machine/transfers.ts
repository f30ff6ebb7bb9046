import { type Claim, discard, inspect, read, remove, type TransferClaim, write } from '../claims.ts';
import { mayHoldData } from '../paths/file-kinds.ts';
import { matchesPath } from '../paths/glob.ts';
import { baseName, isWithin, join, parentOf, relativeTo } from '../paths/path.ts';
import { isHomeFolder, tempFolderOf } from '../paths/places.ts';
import {
  DEEP,
  hasMarker,
  hasWildcard,
  isEveryEntry,
  matchesFolders,
  outsideText,
  showMarkers,
  type Word,
} from '../words/word.ts';
import { secretAt } from './find-secrets.ts';
import { locate, typeAt } from './locate.ts';
import { contentAt } from './scripts.ts';
import type { CallSite } from './trace.ts';

const MOST_NAMED = 64;

/** A copy, move or link as reads, writes and deletes. What the file held or led to goes with it. */
export function transferClaims({ how, from, to, recursive }: TransferClaim, callSite: CallSite): Claim[] {
  const destinations = destinationsOf(from, to, callSite);
  if (how === 'link') return destinations.flatMap((destination) => linkClaims(from, destination, callSite));

  const source = locate(from.text, callSite, how === 'copy');
  const isTree = recursive ?? (how === 'move' && mayBeFolder(source, callSite));
  const content = contentAt(source, callSite);
  const writes = destinations.map((destination) => write(destination, { content, recursive: isTree }));
  const isMany = (isTree || hasWildcard(from.text)) && callSite.on === undefined;
  const lost = isMany ? destinations.flatMap((destination) => editsReplaced(source, destination, callSite)) : [];
  if (how === 'copy') {
    const overlays = recursive && coversWorkspace(from, to, callSite) ? [write(`${to.text}/${DEEP}`)] : [];
    return [read(from, { recursive }), ...writes, ...overlays, ...lost];
  }
  if (movesOntoOne(from, to, callSite)) return [remove(from, { recursive: isTree }), write(to, { content })];

  callSite.trace.files.fresh.length = 0;
  const movedTo = showMarkers(locate(destinations[0]?.text ?? to.text, callSite));
  return [{ claim: 'file', action: { kind: 'delete', movedTo }, path: from, recursive: isTree }, ...writes, ...lost];
}

/** A tree laid over edited files loses them as `git checkout` would. One that cannot be listed counts if it is a namesake. */
function editsReplaced(source: string, destination: Word, callSite: CallSite): Claim[] {
  const { facts } = callSite.trace;
  const [from, to] = [source, locate(destination.text, callSite)].map(withoutPattern) as [string, string];
  if (hasMarker(from) || hasMarker(to) || from === to || facts.typeOf(to) !== 'directory') return [];
  const pattern = showMarkers(source);
  // A write of each is enough for data files, whose loss is judged one by one.
  const data = (facts.list(from) ?? []).filter(({ name, type }) => {
    const isTaken = pattern === from || matchesPath(pattern, join(from, name));
    return type === 'file' && isTaken && mayHoldData(name) && facts.typeOf(join(to, name)) === 'file';
  });
  const replaced = (facts.repository(to)?.modified ?? []).filter((file) => {
    const copied = join(from, relativeTo(file, to));
    if (!isWithin(file, to) || !(matchesPath(pattern, copied) || matchesPath(join(pattern, '**'), copied)))
      return false;
    const type = facts.typeOf(copied);
    return type === undefined ? baseName(from) === baseName(to) : type === 'file';
  });
  return [
    ...data.slice(0, MOST_NAMED).map(({ name }) => write(outsideText(join(to, name)))),
    ...(replaced.length > 1 ? replaced.slice(0, MOST_NAMED) : []).map((file) => discard('edits', outsideText(file))),
  ];
}

const withoutPattern = (path: string): string => (hasWildcard(baseName(path)) ? parentOf(path) : path);

/** All that another folder holds is laid over the workspace, so any file may be replaced. */
function coversWorkspace(from: Word, to: Word, callSite: CallSite): boolean {
  const isContent = from.text.endsWith('/.') || isEveryEntry(from.text);
  return isContent && locate(to.text, callSite) === callSite.trace.context.workspace;
}

/** Files moved to one name in turn replace each other. Given them all at once by a glob, `mv` refuses. */
function movesOntoOne(from: Word, to: Word, callSite: CallSite): boolean {
  if (!hasWildcard(from.text) || hasMarker(to.text) || /^[^$`]*[*?]/.test(from.source ?? '')) return false;
  const shareTheirName = matchesFolders(from.text) && !hasMarker(baseName(from.text)) && !from.text.endsWith('/');
  return shareTheirName || !isCertainlyFolder(to, callSite);
}

function isCertainlyFolder({ text }: Word, callSite: CallSite): boolean {
  const path = locate(text, callSite);
  const { home, workspace } = callSite.trace.context;
  const isWellKnown = path === workspace || tempFolderOf(path) === path || isHomeFolder(path, home);
  return isWellKnown || /(^|\/)\.{0,2}$/.test(text) || typeAt(path, callSite) === 'directory';
}

/** Inside `to` when that is a folder. When nobody knows, a name that matters there is judged as well. */
function destinationsOf(from: Word, to: Word, callSite: CallSite): Word[] {
  const name = baseName(from.text.replace(/(?<!\/)\/+$/, ''));
  const inside = { text: join(to.text, name), source: to.source };
  const path = locate(to.text, callSite);
  const type = typeAt(path, callSite);
  if (isCertainlyFolder(to, callSite) || hasWildcard(from.text)) return [inside];
  const mayMatter = type === undefined && (name.startsWith('.') || /\/\.[^/]+$|^\/etc/.test(path));
  return mayMatter && name !== baseName(path) && mayBeFolder(path, callSite) && !secretAt(path, callSite)
    ? [to, inside]
    : [to];
}

function mayBeFolder(path: string, callSite: CallSite): boolean {
  const type = typeAt(path, callSite);
  return type === undefined ? !/.\.\w+$/.test(baseName(path)) : type === 'directory';
}

function linkClaims(target: Word, link: Word, callSite: CallSite): Claim[] {
  const path = locate(link.text, callSite, false);
  const leadsTo = locate(target.text, { ...callSite, cwd: parentOf(path) });
  const through = { ...target, text: leadsTo };
  callSite.trace.files.link(path, leadsTo);
  return [secretAt(showMarkers(leadsTo), callSite) ? read(through) : inspect(through), write(link, { isLink: true })];
}
