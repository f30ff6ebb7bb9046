import { baseName } from '../../paths/path.ts';
import { type Claim, DEEP, ONE, remove, STAR, type Word, withText } from '../../spec/index.ts';

const EVERYTHING = new RegExp(`(?<=^|[\\\\/])${STAR}$`);

/** Windows programs match patterns themselves, quoted or not, and `*.*` matches names with no dot too. */
export function wildcards(text: string): string {
  const [, prefix = '', rest = ''] = /^(\\\\\?\\)?(.*)$/s.exec(text) ?? [];
  return prefix + rest.replace(/(?<=^|[\\/])\*\.\*$|\*+/g, STAR).replaceAll('?', ONE);
}

export function pattern(word: Word): Word {
  return withText(word, wildcards(word.text));
}

/** Unlike a Unix shell's, this `*` takes `.git` too. */
export function removeMatches(path: Word, recursive: boolean): Claim {
  return remove(recursive ? withText(path, path.text.replace(EVERYTHING, DEEP)) : path, { recursive });
}

/** The path's last name, looked for in every folder below the path's own. */
export function inEveryFolder(path: Word): Word {
  const slashed = path.text.replaceAll('\\', '/');
  const name = baseName(slashed);
  return withText(path, `${path.text.slice(0, slashed.length - name.length)}${DEEP}${name === STAR ? '' : `/${name}`}`);
}

/** Another name in the same folder. */
export function beside(path: Word, name: Word): Word {
  return withText(name, path.text.replace(/(?<=^|[\\/])[^\\/]+$/, '') + name.text);
}
