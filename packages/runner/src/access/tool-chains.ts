import { basename, dirname, join, resolve } from 'node:path';
import { type Confinement, TEMP_FOLDERS } from '../confinement/plan.ts';
import type { RunnerHost } from '../host.ts';
import { entryAt, isWithin, readSmallFile, realPath } from '../paths.ts';
import { LOCATION_VARIABLES } from '../process/environment.ts';
import { searchPath } from '../process/programs.ts';

const SYSTEM = [
  ...['/usr', '/etc', '/sys', '/opt', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/snap'],
  ...['/var/lib/dpkg', '/var/lib/rpm'],
];

/** What programs on PATH need from the home folder besides their own folder. */
const IN_HOME = [
  ...['.pyenv', '.rbenv', '.nvm', '.volta', '.asdf', '.tool-versions', '.sdkman', '.rustup', '.cargo/config.toml'],
  ...['.local/lib', '.local/pipx', '.local/share/pipx', '.local/share/uv/python', '.local/share/uv/tools'],
  ...['.local/share/mise', '.local/share/fnm', '.config/mise', '.config/go/env', '.cache/ms-playwright'],
  ...['.cache/node/corepack', '.local/share/pnpm/.tools'],
  ...['.gitconfig', '.gitignore_global', '.config/git/config', '.config/git/ignore', '.config/git/attributes'],
];

/** These hold a `bin` folder among much else. */
const NOT_A_PREFIX = ['.local', '.cargo', 'go'];

/** Homebrew, pyenv, rbenv and asdf are git repositories themselves, and keep their tools in these. */
const INSTALLED_TOOLS = ['Cellar', 'versions', 'installs'];

/** What every command may read: the system, and the tools that the service's PATH and variables lead to. */
export function toolChains(host: RunnerHost, home: string): string[] {
  const located = LOCATION_VARIABLES.flatMap((name) => host.environment[name] ?? []);
  const found = [...searchPath(host.environment.PATH).map((folder) => installPrefix(folder, home)), ...located].filter(
    (path) => path.startsWith('/') && !isWithin(home, path) && !TEMP_FOLDERS.includes(path),
  );
  return [
    ...SYSTEM,
    ...IN_HOME.map((path) => join(home, path)),
    ...found,
    ...namedByGitConfig(home),
    ...host.settings.readable,
  ].filter(entryAt);
}

/** pyenv rewrites its shims after `pip install`, and fails the install if it cannot. Without these it does not try. */
export function shimRewriters({ environment }: RunnerHost, { network }: Confinement): string[] {
  if (network.kind !== 'session' || !network.managers.some((manager) => manager.startsWith('pip'))) return [];
  const shims = searchPath(environment.PATH).filter((folder) => basename(folder) === 'shims');
  return shims.map((folder) => realPath(join(folder, '../pyenv.d/exec/pip-rehash'))).filter(entryAt);
}

/** Without the files that it includes, git would commit under another name. */
function namedByGitConfig(home: string): string[] {
  const config = ['.gitconfig', '.config/git/config'].map((file) => readSmallFile(join(home, file))).join('\n');
  const settings = config.matchAll(
    /^[ \t]*(?:path|excludesFile|attributesFile|hooksPath)[ \t]*=[ \t]*"?(?:~\/)?([^"\r\n]+)/gim,
  );
  return [...settings].map(([, path = '']) => resolve(home, path.trim())).filter((path) => !isWithin(home, path));
}

/** `prefix/bin/tool` usually needs `prefix/lib`. A project's own `bin` folder does not open the project. */
function installPrefix(folder: string, home: string): string {
  const prefix = dirname(folder);
  const isPrefix =
    ['bin', 'sbin', 'shims'].includes(basename(folder)) &&
    !isWithin(home, prefix) &&
    !TEMP_FOLDERS.includes(prefix) &&
    !NOT_A_PREFIX.some((name) => prefix === join(home, name)) &&
    (!entryAt(join(prefix, '.git')) || INSTALLED_TOOLS.some((name) => entryAt(join(prefix, name))));
  return isPrefix ? prefix : folder;
}
