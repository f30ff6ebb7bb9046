// Writes the published type declarations to dist/types: those that package.json exports, and whatever they import.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';

const TARGET = 'dist/types';
const OWN_IMPORT = /(?<=(?:from |import\()['"])(?:\.|@shellgate\/)[^'"]+/g;

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const emitted = mkdtempSync(join(tmpdir(), 'shellgate-types-'));
try {
  const tsc = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.declarations.json', '--outDir', emitted];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
  const entries = Object.values(exports).flatMap(({ types }) => types ?? []);
  publish(new Set(entries.map((path) => posix.relative(TARGET, path).replace(/\.d\.ts$/, ''))));
} finally {
  rmSync(emitted, { recursive: true });
}

/** The workspaces are not published under their own names, so imports between them become relative. */
function publish(modules) {
  for (const module of modules) {
    const folder = posix.dirname(module);
    const text = readFileSync(join(emitted, `${module}.d.ts`), 'utf8').replace(OWN_IMPORT, (specifier) => {
      const imported = moduleOf(specifier, folder);
      modules.add(imported);
      return `./${posix.relative(folder, imported)}.js`;
    });
    mkdirSync(join(TARGET, folder), { recursive: true });
    writeFileSync(join(TARGET, `${module}.d.ts`), text);
  }
}

function moduleOf(specifier, folder) {
  if (specifier.startsWith('.')) return posix.join(folder, specifier.replace(/\.ts$/, ''));
  const [, workspace, ...path] = specifier.split('/');
  return `${workspace}/src/${path.join('/') || 'index'}`;
}
