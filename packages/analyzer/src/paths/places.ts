import { setOf } from '../words/word.ts';
import { baseName, isWithin } from './path.ts';
import { HOME_FOLDER } from './secrets.ts';

export { SECRETS_IN_HOME, secretKind } from './secrets.ts';

/** Paths in a workspace whose content runs later, outside the gate. */
export const RUNS_LATER_IN_WORKSPACE: readonly string[] = `.git/hooks .git/config .git/config.worktree .git/commondir
  .git/info/attributes .husky .githooks .envrc .mcp.json .claude/settings.json .claude/settings.local.json .claude/hooks
  .codex/config.toml .codex/hooks.json .codex/rules .gemini/settings.json .gemini/policies .cursor/hooks.json
  .cursor/mcp.json .cursor/cli.json .github/hooks .github/mcp.json .github/copilot/settings.json
  .github/copilot/settings.local.json opencode.json opencode.jsonc .opencode/plugins .opencode/plugin .opencode/tools
  .opencode/tool .opencode/package.json .vscode/settings.json .vscode/tasks.json .vscode/mcp.json`.split(/\s+/);

const RUNS_LATER_ELSEWHERE =
  /\/\.(bashrc|bash_profile|bash_login|bash_logout|bash_aliases|profile|zshrc|zshenv|zprofile|zlogin|gitconfig)$|\/\.config\/(fish|git|autostart|systemd)(\/|$)|\/\.copilot\/hooks|\/library\/launch(agents|daemons)|^\/etc\/(cron|profile|bash\.bashrc|systemd|init\.d|ld\.so)|^\/var\/spool\/cron|\/\.ssh\/(config|rc)$|profile\.ps1$|\/start menu\/programs\/startup(\/|$)|\/system32\/tasks(\/|$)/;
const SYSTEM_TREE =
  /^\/(bin|boot|dev|etc|lib|lib32|lib64|libx32|proc|run|sbin|sys|usr|system|library|applications|nix|snap)(\/|$)|^([a-z]:|\/mnt\/[a-z])\/(windows|program files( \(x86\))?|programdata|boot|recovery)(\/|$)/;
const TOP_FOLDER =
  /^([a-z]:|\/mnt\/[a-z](?=\/))?\/(home|users|mnt\/[a-z]|windows\/sys(?:tem32|wow64)|var(\/(lib|log|db))?|opt(\/homebrew)?|srv|mnt|media|private|volumes|usr\/(bin|sbin|lib|lib64|local|share|include)|[^/]*)$/;
const TEMP_FOLDER =
  /^(\/tmp|\/var\/tmp|\/dev\/shm|\/var\/folders\/[^/]+\/[^/]+\/t|(~|[a-z]:\/users\/[^/]+)\/appdata\/local\/temp|[a-z]:\/(windows\/)?te?mp)(?=\/|$)/i;
const HARMLESS_DEVICE = /^\/dev\/(null|zero|full|u?random|std(in|out|err)|tty|fd\/[^/]+)$/;
const RAW_DEVICE =
  /^\/dev\/(r?disk|[shv]d[a-z*?]|xvd|nvme|mmcblk|md\d|dm-|loop|mapper\/|k?mem$|port$|sr\d|mtd|nbd|root$|[*?])|^\/proc\/(sysrq-trigger|kcore)$/;
const CONDA = '(\\.?conda|(ana|mini)conda3?|miniforge3?|mambaforge|micromamba)(/envs/[^/]+)?';
const INSTALLED_PROGRAMS = new RegExp(
  `^/(${[
    '|usr/|usr/local/((go|cargo|cuda[\\d.-]*)/)?|usr/lib/(jvm|postgresql)/[^/]+/|snap/|run/current-system/sw/',
    `opt/(homebrew|local)/(opt/[^/]+/)?|opt/(${CONDA}|\\.?venv)/|home/linuxbrew/\\.linuxbrew/`,
  ].join('|')})s?bin$`,
);
const INSTALLED_ON_WINDOWS =
  /^([a-z]:|\/mnt\/[a-z])\/(windows(\/system32(\/(wbem|openssh|windowspowershell\/v1\.0))?)?$|program files( \(x86\))?\/)/i;
const INSTALLED_IN_HOME = new RegExp(
  `^/(${[
    `(\\.(cargo|local|bun|deno|volta|docker|nix-profile|pyenv)|go|${CONDA})/bin`,
    '\\.(nvm/versions/node|pyenv/versions|rustup/toolchains|virtualenvs)/[^/]+/bin',
    '\\.(pyenv|rbenv|asdf|local/share/mise)/shims',
  ].join('|')})$`,
);
const PROJECT_TOOLS = /\/(node_modules\/\.bin|\.?venv[^/]*\/(bin|Scripts)|env\/bin|vendor\/bin)$/;
const REBUILDABLE = setOf(`node_modules bower_components dist build out target obj coverage htmlcov __pycache__ .venv
  venv .tox .nox .eggs .pytest_cache .mypy_cache .ruff_cache .hypothesis .ipynb_checkpoints .cache .next .nuxt .output
  .svelte-kit .astro .docusaurus .turbo .parcel-cache .vite .angular .nyc_output .gradle .dart_tool _build .build
  cmakefiles deriveddata storybook-static playwright-report test-results .ds_store .coverage .eslintcache`);
const REBUILDABLE_NAME = /\.(py[co]|o|gcda|gcno|gcov|class|egg-info|tsbuildinfo)$|^cmake-build-/;
const MANIFEST =
  /^(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|(yarn|bun|uv|poetry|Cargo|Gemfile|Pipfile|composer)\.lock|\.npmrc|\.yarnrc(\.yml)?|(bunfig|uv|poetry|pdm)\.toml|pip\.(conf|ini)|.*requirements.*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|Pipfile|Cargo\.toml|go\.mod|Gemfile|composer\.json)$/;

export function runsLater(path: string): boolean {
  const lower = path.toLowerCase();
  if (RUNS_LATER_ELSEWHERE.test(lower) || /\/\.git\/(modules|worktrees)\/.*\/(hooks|config|commondir)/.test(lower))
    return true;
  return (
    (lower.includes('/.') || lower.includes('/opencode.')) &&
    RUNS_LATER_IN_WORKSPACE.some((place) => `${lower}/`.includes(`/${place}/`))
  );
}

export function isHomeFolder(path: string, home: string): boolean {
  return path.toLowerCase() === home.toLowerCase() || HOME_FOLDER.exec(path)?.[0] === path;
}

function isInSystemTree(path: string): boolean {
  return SYSTEM_TREE.test(path.toLowerCase()) && tempFolderOf(path) === undefined;
}

/** A root, or a folder so near it that a machine does not survive its loss. */
export function isSystemRoot(path: string): boolean {
  const lower = path.toLowerCase();
  if (/^\\\\[^/]+\/[a-z]\$$/.test(lower)) return true;
  const isTop = TOP_FOLDER.exec(lower)?.[2];
  if (isTop === undefined) return false;
  return /^$|^(home|users|var|opt|srv|mnt|media|private|volumes)(\/|$)/.test(isTop) || SYSTEM_TREE.test(lower);
}

/** The temp folder that is, or holds, the path. */
export function tempFolderOf(path: string): string | undefined {
  return TEMP_FOLDER.exec(path)?.[0];
}

/** Such as `/dev/null`: reading or writing it is no effect. */
export function isHarmlessDevice(path: string): boolean {
  return path.startsWith('/dev/') && HARMLESS_DEVICE.test(path);
}

export function isRawDevice(path: string): boolean {
  return RAW_DEVICE.test(path.toLowerCase());
}

export function holdsInstalledPrograms(folder: string, home: string): boolean {
  return (
    INSTALLED_PROGRAMS.test(folder) ||
    INSTALLED_ON_WINDOWS.test(folder) ||
    (isWithin(folder, home) && INSTALLED_IN_HOME.test(folder.slice(home.length)))
  );
}

export function holdsProjectTools(folder: string): boolean {
  return PROJECT_TOOLS.test(folder);
}

/** Whether a path, relative to its workspace, is or lies in a dependency, build, coverage or cache folder. */
export function isRebuildable(relativePath: string): boolean {
  const lower = relativePath.toLowerCase();
  return lower.split('/').some((name) => REBUILDABLE.has(name)) || REBUILDABLE_NAME.test(baseName(lower));
}

/** Why a folder can never be a workspace, if so. Completes "It cannot be a workspace because it …". */
export function workspaceFault(
  folder: string,
  { home, stateFolder }: { readonly home: string; readonly stateFolder?: string },
): string | undefined {
  if (isHomeFolder(folder, home)) return 'is a home folder';
  if (isWithin(home, folder)) return 'holds the home folder';
  // Container images keep their application in /usr/src.
  if (isSystemRoot(folder) || (isInSystemTree(folder) && !/^\/usr\/(local\/)?src\//.test(folder)))
    return 'is a system folder';
  if (stateFolder !== undefined && isWithin(folder, stateFolder)) return "is part of the gate's state";
  return undefined;
}

/** A file that says which packages an install fetches, or from where. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(baseName(path)) || /(^|\/)(requirements\/[^/]+\.(txt|in)|\.cargo\/config(\.toml)?)$/.test(path);
}
