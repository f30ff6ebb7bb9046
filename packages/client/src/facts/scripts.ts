import { posix } from 'node:path';
import { everywhere, JAVASCRIPT_ENDINGS, LIMITS, PATHS, PROJECT_FILES, PYTHON_ENDINGS, TEXT } from './rules.ts';
import type { Sharing } from './sharing.ts';
import type { Workspace } from './workspace.ts';

interface Wanted {
  readonly name: string;
  /** The text that led to it. */
  readonly mentions: string;
  /** Where it may be started. */
  readonly folders: readonly string[];
}

/**
 * The files that the gate named, and those that they lead to, since the gate gets no second chance to ask. Nothing is
 * parsed: any word that names a script of the workspace counts.
 */
export class Scripts {
  readonly files = new Map<string, string>();
  /** The folders in which these may run. */
  readonly folders = new Set<string>();
  private readonly tried = new Set<string>();
  private readonly scripts: Wanted[] = [];
  private readonly modules: Wanted[] = [];
  private bytesLeft = LIMITS.textBytes;

  constructor(
    private readonly workspace: Workspace,
    private readonly sharing: Sharing,
    private readonly cwd: string,
  ) {}

  gather(names: readonly string[], command: string): void {
    const texts = names.flatMap((name) => (this.take({ name, mentions: command, folders: [] }) ? name : []));
    if (texts.length === 0) return;
    const folders = this.follow(command, this.cwd, [], false);
    for (const name of texts) this.followFile(name, folders);
    for (let modulesLeft = LIMITS.modules; ; ) {
      const next = this.scripts.shift() ?? (modulesLeft-- > 0 ? this.modules.shift() : undefined);
      if (!next) return;
      if (this.take(next)) this.followFile(next.name, next.folders);
    }
  }

  private take({ name, mentions }: Wanted): boolean {
    this.tried.add(name);
    const hasRoom = !this.files.has(name) && this.files.size < LIMITS.files;
    const text = hasRoom ? this.sharing.textOf(name, mentions) : undefined;
    const bytes = Buffer.byteLength(JSON.stringify(text ?? ''));
    if (text === undefined || bytes > this.bytesLeft || Buffer.byteLength(text) > LIMITS.fileBytes) return false;
    this.bytesLeft -= bytes;
    this.files.set(name, text);
    return true;
  }

  private followFile(name: string, folders: readonly string[]): void {
    const text = this.files.get(name) ?? '';
    const isModule = PATHS.module.test(name);
    if (!isModule && !PATHS.script.test(name) && !PATHS.bare.test(name)) return;
    const lines = isModule ? text.split('\n').filter((line) => TEXT.importingLine.test(line)) : [text];
    this.follow(lines.join('\n'), posix.dirname(name), folders, isModule);
  }

  /** Gives the folders that the text names, to any of which it may change. */
  private follow(text: string, home: string, inherited: readonly string[], isModule: boolean): string[] {
    const tools = PROJECT_FILES.filter(({ tool }) => !isModule && tool.test(text)).flatMap(({ names }) => names);
    let named = [...inherited];
    const places = (): Set<string> => new Set([home, this.cwd, '.', 'src', ...named]);
    const want = (path: string): void => {
      const name = this.workspace.find(path);
      if (name === undefined || this.tried.has(name)) return;
      if (this.workspace.isFolder(name)) {
        named = [...named.filter((each) => each !== name), name].slice(-LIMITS.searchedFolders);
        for (const file of tools) want(posix.join(name, file));
      } else if (
        PATHS.module.test(name) ||
        PATHS.script.test(name) ||
        PATHS.bare.test(name) ||
        PATHS.applied.test(name)
      ) {
        this.tried.add(name);
        (PATHS.module.test(name) ? this.modules : this.scripts).push({ name, mentions: text, folders: named });
      }
    };
    for (const place of places()) for (const file of tools) want(posix.join(place, file));
    for (const word of new Set(Array.from(text.matchAll(everywhere(TEXT.word)), ([, word = '']) => word))) {
      const path = word.replaceAll('\\', '/');
      if (path.startsWith('/')) want(path);
      const spellings = spellingsOf(path);
      for (const place of places())
        for (const each of spellings) if (this.workspace.mayHold(place, each)) want(posix.join(place, each));
    }
    if (!isModule) for (const place of places()) this.folders.add(place);
    return named;
  }
}

/** A word as a path, as a module of JavaScript, and as one of Python. */
function spellingsOf(word: string): string[] {
  if (word.startsWith('-') || /^\d[\d.]*$/.test(word)) return [];
  if (word.includes('/')) return [word, ...JAVASCRIPT_ENDINGS.map((ending) => word.replace(/\.js$/, '') + ending)];
  const module = (word.startsWith('..') ? '..' : '.') + word.replace(/^\.*|\./g, '/');
  return [word, module, ...PYTHON_ENDINGS.map((ending) => module + ending)];
}
