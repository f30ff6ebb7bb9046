/** Where a Python module may be, below a project's folder. In a package, it is the file called `inPackage`. */
export function moduleFiles(module: string, inPackage: '__init__' | '__main__'): string[] {
  const path = module.replaceAll('.', '/');
  return ['', 'src/'].flatMap((root) => [`${root}${path}.py`, `${root}${path}/${inPackage}.py`]);
}
