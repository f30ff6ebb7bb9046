// esbuild splits code by file, so a chunk that takes one name from a package's index would load every file that the
// index lists. So the build points each imported name at the file that declares it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const IMPORT = /^(import|export)( type)? \{([^}]*)\} from '@shellgate\/([^']+)';/gm;
const LISTED = /^export(?: type)? (?:\{([^}]*)\}|\*) from '(\.[^']+)';/gm;
const DECLARED = /(?<=^export (?:const|class|(?:async )?function) )\w+/gm;

const entries = new Map();

/** A name that its entry point does not list keeps its import. */
export function withDirectImports(source) {
  return source.replace(IMPORT, (_, keyword, type = '', list, entry) => {
    if (!entries.has(entry)) entries.set(entry, filesListedBy(entry));
    const files = entries.get(entry);
    const statement = (item) => {
      const from = files.get(nameOf(item)) ?? `@shellgate/${entry}`;
      return `${keyword}${item.startsWith('type ') ? ' type' : type} { ${item.replace(/^type /, '')} } from "${from}";`;
    };
    return itemsOf(list).map(statement).join(' ');
  });
}

function filesListedBy(entry) {
  const [name, subpath] = entry.split('/');
  const folder = join(ROOT, ['cli', 'server'].includes(name) ? 'apps' : 'packages', name);
  const { exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const index = join(folder, exports[subpath ? `./${subpath}` : '.']);
  return new Map(
    [...readFileSync(index, 'utf8').matchAll(LISTED)].flatMap(([, list, relative]) => {
      const file = join(dirname(index), relative).replaceAll('\\', '/');
      const items = list === undefined ? (readFileSync(file, 'utf8').match(DECLARED) ?? []) : itemsOf(list);
      return items.filter((item) => !item.includes(' as ')).map((item) => [nameOf(item), file]);
    }),
  );
}

function itemsOf(list) {
  return list.match(/[^,\s][^,\n]*(?<! )/g) ?? [];
}

function nameOf(item) {
  return item.replace(/^type /, '').split(' ')[0];
}
