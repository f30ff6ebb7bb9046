import { join } from 'node:path';
import type { Confinement } from '../confinement/plan.ts';
import type { ProcessVariables } from '../host.ts';
import { isWithinAny, readSmallFile } from '../paths.ts';
import type { Hidden } from './hiding.ts';

// The user's settings for package managers may hold logins, so commands do not get those files. Without the
// registries that they name, though, an install would take a private package's name to the public registry.

const SETTINGS_FILES = ['.pip/pip.conf', '.config/pip/pip.conf', '.config/uv/uv.toml', '.yarnrc', '.yarnrc.yml'];
const MAVEN_SETTINGS = '.m2/settings.xml';
const LOGIN_IN_URL = /(?<=:\/\/)[^\s/]*@/g;
const LOGIN_SETTING = /_auth|npmAuth|(password|token|secret)["']?[ \t]*[=:"]/i;

/** Stand-ins for the settings files in the home folder, for a command that may fetch packages. */
export function settingsWithoutLogins({ network }: Confinement, home: string, granted: readonly string[]): Hidden[] {
  if (network.kind !== 'session' || network.managers.length === 0) return [];
  return [...SETTINGS_FILES, MAVEN_SETTINGS].flatMap((file) => {
    const path = join(home, file);
    const text = isWithinAny(path, granted) ? '' : readSmallFile(path).replace(LOGIN_IN_URL, '');
    return text === '' ? [] : [{ path, standIn: file === MAVEN_SETTINGS ? mirrorsIn(text) : withoutLoginLines(text) }];
  });
}

function mirrorsIn(xml: string): string {
  return `<settings>${/<mirrors>[\s\S]*<\/mirrors>/.exec(xml.replace(/<!--[\s\S]*?-->/g, ''))?.[0] ?? ''}</settings>`;
}

function withoutLoginLines(text: string): string {
  return text
    .split('\n')
    .filter((line) => !LOGIN_SETTING.test(line))
    .join('\n');
}

const HARMLESS_NPM_SETTING =
  /^[ \t]*((?:@[\w.-]+:)?registry|strict-ssl|ignore-scripts|save-exact|legacy-peer-deps|audit|fund)[ \t]*=[ \t]*["']?([^\s"'@$]+)["']?[ \t\r]*$/gm;

/** Many tools read `~/.npmrc`, and all of them take its settings from variables too. */
export function npmSettingsWithoutSecrets({ workspace }: Confinement, home: string): ProcessVariables {
  const settingsIn = (folder: string) =>
    [...readSmallFile(join(folder, '.npmrc')).matchAll(HARMLESS_NPM_SETTING)].map(([, name = '', value = '']) => ({
      name,
      value,
    }));
  const fromHome = settingsIn(home);
  // A variable would win over the project's own file.
  const overridden = fromHome.length > 0 ? settingsIn(workspace).map(({ name }) => name) : [];
  return Object.fromEntries(
    fromHome
      .filter(({ name }) => !overridden.includes(name))
      .map(({ name, value }) => [`npm_config_${name.startsWith('@') ? name : name.replaceAll('-', '_')}`, value]),
  );
}
