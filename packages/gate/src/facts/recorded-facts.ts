import { type Facts, NO_FACTS } from '@shellgate/analyzer';
import { isWithin, join, normalize, parentOf } from '@shellgate/analyzer/paths/path';
import { mayHoldSecrets } from './secret-files.ts';

/** A replayed command's Facts: the files in its record, and nothing from this machine. */
export function recordedFacts(files: Readonly<Record<string, string>>, workspace: string): Facts {
  const entries = Object.entries(files);
  if (entries.length === 0) return NO_FACTS;
  const contents = new Map(
    entries.map(([name, content]) => [normalize(join(workspace, name.replaceAll('\\', '/'))), content]),
  );
  const folders = new Set<string>();
  for (const path of contents.keys()) {
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return {
    ...NO_FACTS,
    typeOf: (path) => (contents.has(path) ? 'file' : folders.has(path) ? 'directory' : undefined),
    readText: (path) => contents.get(path),
    readSettings: (path) => contents.get(path),
    secretFiles: (folder, _, isOwn) =>
      [...contents.keys()].filter((path) => isWithin(path, folder) && (mayHoldSecrets(path) || isOwn?.(path))),
  };
}
