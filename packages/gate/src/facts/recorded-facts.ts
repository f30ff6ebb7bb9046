import { type Facts, NO_FACTS } from '@shellgate/analyzer';
import { join, normalize } from '@shellgate/analyzer/paths/path';

/** A replayed command's Facts: the files in its record, and nothing from this machine. */
export function recordedFacts(files: Readonly<Record<string, string>>, workspace: string): Facts {
  const entries = Object.entries(files);
  if (entries.length === 0) return NO_FACTS;
  const contents = new Map(
    entries.map(([name, content]) => [normalize(join(workspace, name.replaceAll('\\', '/'))), content]),
  );
  return {
    ...NO_FACTS,
    typeOf: (path) => (contents.has(path) ? 'file' : undefined),
    readText: (path) => contents.get(path),
  };
}
