import { issuedSecretsIn, looksRandom, type Secret, secretsInFile } from '@shellgate/text';
import { secretKind } from './secrets.ts';

/**
 * Files that hold a secret for some people and not for others.
 * - `credentials`: it often does, so one that cannot be read counts as a secret.
 * - `start-up`: a shell's, or git's.
 * - `program`: a program's own settings, where a made-up password for development is usual.
 */
export type SettingsKind = 'credentials' | 'start-up' | 'program';

const CREDENTIALS =
  /\/(\.npmrc|\.envrc|[^/]*\.tfvars|\.?mcp(_config|_settings|-config)?\.json|claude_desktop_config\.json|\.(claude|gemini|qwen)\/settings[\w.]*\.json|\.codex\/config\.toml|\.continue\/config\.(json|yaml)|\.aider\.conf\.yml)$/i;
const START_UP =
  /\/(\.(bash|zsh|ksh|t?csh)rc(\.local)?|\.(bash_|z)?(profile|login)|\.zshenv|\.(bash_)?(aliases|exports)|config\.fish|fish\/conf\.d\/[^/]+|\w*\.?\w*_profile\.ps1|\.gitconfig|\.config\/git\/config|\.git\/(.+\/)?config(\.worktree)?|\.Renviron|\.(curl|wget|hg)rc)$/i;
const PROGRAM =
  /\/(\.yarnrc(\.yml)?|\.?bunfig\.toml|pip\.(conf|ini)|nuget\.config|auth\.(json|toml)|\.bundle\/config|(gradle|local)\.properties|(config|settings|appsettings|application|opencode)([.-][\w.-]+)?\.(jsonc?|ya?ml|toml|ini|properties|xml))$/i;
const ANY_SETTINGS = new RegExp([CREDENTIALS, START_UP, PROGRAM].map(({ source }) => source).join('|'), 'i');
/** Too many to read for each verdict, so these are looked into only when a command shows one or git ignores it. */
const SETTINGS_LIKE =
  /\.(properties|ini|conf|cfg|cnf|config|exs|ya?ml|toml|xcconfig|plist|hcl|ovpn|service|http)$|\/\.\w+rc$|\/(?:[^/]*[._-])?(settings|config(uration)?|conf|env|vars|keys?|tokens?|auth|creds|credentials|passw(or)?ds?|apikey)([._-][^/]*|)$|secret[^/]*$/i;
const NOT_SETTINGS =
  /lock[^/]*$|[/._-](tests?|spec|fixtures?|testdata|node_modules|site-packages)[/._]|\.(md|rst|html|[jt]sx|rs|go|java|c|cpp)$/i;
const HOLDS_ONE_VALUE = /(key|token|secret|passw(or)?d)(\.txt)?$/i;
/** `define('NAME', 'value')` in PHP, and `name value` in the settings of servers. */
const OTHER_SPELLINGS = /define\(\s*['"](\w+)['"]\s*,\s*|^[ \t]*(?:requirepass|masterauth)[ \t]+/gm;
/** A bare `key` names an entry of a cache or a map. */
const NAMES_AN_ENTRY = /^[ \t-]*key:.*/gm;
const LONGEST_SETTINGS = 64 * 1024;
const TEMPLATE = /(example|sample|template|schema)[^/]*$/i;

/** The usual ones in a home folder, which is not walked. */
export const SETTINGS_IN_HOME: readonly string[] =
  `.bashrc .bash_profile .bash_aliases .profile .zshrc .zshenv .zprofile
  .config/fish/config.fish .gitconfig .claude/settings.json .claude/settings.local.json .codex/config.toml
  .gemini/settings.json .cursor/mcp.json`.split(/\s+/);

export function settingsKind(path: string): SettingsKind | undefined {
  if (!ANY_SETTINGS.test(path) || TEMPLATE.test(path)) return undefined;
  return CREDENTIALS.test(path) ? 'credentials' : START_UP.test(path) ? 'start-up' : 'program';
}

export function isSettingsFile(path: string): boolean {
  return settingsKind(path) !== undefined;
}

/** The secret values in a file that is a secret by its name, or in a settings file. */
export function secretsHeld(path: string, text: string, isSecretFile = secretKind(path) !== undefined): Secret[] {
  // Terraform's state is mostly the ids of resources, which are random and no secret.
  if (isSecretFile) return secretsInFile(text, !/\.tfstate/.test(path));
  const kind = settingsKind(path);
  if (kind === undefined) return issuedSecretsIn(text).map((value) => ({ value }));
  const secrets = secretsInFile(text);
  return kind === 'program' ? secrets.filter(isRandom) : secrets;
}

export function looksLikeSettings(path: string): boolean {
  return SETTINGS_LIKE.test(path) && !NOT_SETTINGS.test(path) && !TEMPLATE.test(path);
}

/** The secrets in a file that only looks like settings. A password made up for development is none. */
export function secretsInLookAlike(path: string, text: string): Secret[] {
  const settings = text
    .slice(0, LONGEST_SETTINGS)
    .replace(NAMES_AN_ENTRY, '')
    .replace(OTHER_SPELLINGS, (_, name = 'password') => `${name}=`);
  return secretsInFile(settings, HOLDS_ONE_VALUE.test(path)).filter(isRandom);
}

function isRandom({ value }: Secret): boolean {
  return value.length >= 12 && looksRandom(value);
}

/** Whether a settings file with this text is a secret. */
export function holdsSecret(path: string, text: string): boolean {
  return secretsHeld(path, text, false).length > 0;
}

/** The text of a settings file, or of one that looks like it, with its secrets emptied, so that its other settings still work. */
export function withoutSecrets(path: string, text: string): string {
  const secretsOf = (all: string) =>
    isSettingsFile(path) ? secretsHeld(path, all, false) : secretsInLookAlike(path, all);
  const secrets = secretsOf(text).sort((a, b) => b.value.length - a.value.length);
  const emptied = secrets.reduce(
    // A short value may also be part of other settings, so it goes only where it follows its name.
    (rest, { value, label = '' }) =>
      value.length >= 12
        ? rest.replaceAll(value, '')
        : rest.replace(/^.*$/gm, (line) => {
            const at = line.includes(label) ? line.indexOf(value, line.indexOf(label) + label.length) : -1;
            return at < 0 ? line : line.slice(0, at) + line.slice(at + value.length);
          }),
    text,
  );
  return secretsOf(emptied).length > 0 ? '' : emptied;
}
