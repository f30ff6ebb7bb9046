import type { Part } from '../analysis.ts';
import type { Facts } from '../facts.ts';
import { isWithin, normalize } from '../paths/path.ts';
import { holdsProjectTools } from '../paths/places.ts';

/** Programs that others start by name, unseen. */
const HELPER = /^(git(-.*)?|gh|ssh.*|gpg.*|(ba|da|z)?sh|less|more|env|gzip|xz|bzip2|zstd|docker-.*|kubectl-.*)$/;

/** The folders of activated environments, such as `.venv/bin`, whose programs are known. */
export function activatedFolders(path: string | undefined, facts: Facts): string[] {
  const isActivated = (folder: string) => folder.startsWith('/') && holdsProjectTools(normalize(folder));
  return path?.split(':').filter((folder) => isActivated(folder) && facts.list(normalize(folder))) ?? [];
}

/** Such a folder is unseen code only to a command that may start something from it. */
export function mayStartFrom(folder: string, parts: readonly Part[], facts: Facts): boolean {
  const real = normalize(folder);
  const names = new Set(facts.list(real)?.map(({ name }) => name.toLowerCase()));
  const fills = ({ effects }: Part) =>
    effects.some((one) => one.kind === 'write' && (isWithin(one.path, real) || one.recursive || one.match !== 'exact'));
  return (
    [...names].some((name) => HELPER.test(name)) ||
    parts.some((part) => names.has(part.program.toLowerCase())) ||
    parts.slice(0, -1).some(fills)
  );
}
