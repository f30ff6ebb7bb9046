const ENDINGS = ['', '.js', '.ts', '.mjs', '.cjs', '/index.js', '/index.ts'];

/** The files that Node or TypeScript may load for a path, in order. */
export function javascriptFiles(path: string): string[] {
  return [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, '.$1ts')];
}
