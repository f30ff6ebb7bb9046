// Tools keep credentials beside the names of what they reach. Only those names leave this module.
import { parseEnv } from 'node:util';
import { type SettingsFormat, serverOf, type ToolSettings } from '@shellgate/analyzer';
import { attempt, isCurrent, type Stamp, stampOf, targetAt, withoutCredentials } from '@shellgate/protocol/plain';
import { parse as parseIni } from 'ini';
import { parse as parseYaml } from 'yaml';
import { settingsText } from './secret-files.ts';

type Entries = (readonly [key: string, value: unknown])[];

const MOST_REMEMBERED = 256;
const LONGEST_NAME = 512;

const READERS: Readonly<Record<SettingsFormat, (text: string) => Entries>> = {
  kubeconfig(text) {
    // A warning would quote the file.
    const config = parseYaml(text, { logLevel: 'error', schema: 'failsafe', merge: true }) || {};
    const listed = (key: string) => (Array.isArray(config[key]) ? config[key].toReversed() : []);
    const address = (server = '') => withoutCredentials(server).replace(/^\w+:\/\/|\/$/g, '');
    return [
      ['current-context', /^(|null|~)$/.test(config['current-context']) ? undefined : config['current-context']],
      ...listed('contexts').map(({ name, context }) => [`context.${name}`, context?.cluster] as const),
      ...listed('clusters').map(({ name, cluster }) => [`cluster.${name}`, address(cluster?.server)] as const),
    ];
  },
  aws: (text) =>
    iniEntries(text).flatMap(([key, value]) => {
      const profile = /^(?:profile\s+)?(.+)\.(?:sso_account_id|role_arn)$/.exec(key)?.[1];
      return profile ? [[profile, /\b\d{12}\b/.exec(String(value))?.[0]] as const] : [];
    }),
  ini: (text) => iniEntries(text).filter(([key]) => /\.(project|host|hostaddr)$/.test(key)),
  azure: (text) =>
    JSON.parse(text).subscriptions.flatMap(({ id, name, isDefault }: Record<string, string>) => [
      [`name.${id}`, name],
      [`id.${id?.toLowerCase()}`, id],
      [`id.${name?.toLowerCase()}`, id],
      ...(isDefault ? [['default', id]] : []),
    ]),
  env(text) {
    const { DATABASE_URL } = parseEnv(text) as Record<string, string | undefined>;
    return DATABASE_URL ? [['DATABASE_URL', serverOf(DATABASE_URL)]] : [];
  },
  name(text) {
    if (!/^[\w.-]{0,90}$/.test(text.trim())) throw new Error('not a name');
    return [['name', text.trim()]];
  },
};

const remembered = new Map<string, { readonly stamp: Stamp; readonly settings: ToolSettings | undefined }>();

/** Empty for a file that is not there, and nothing for one that cannot be read. It is read again only once it changes. */
export function readToolSettings(format: SettingsFormat, path: string): ToolSettings | undefined {
  const stats = targetAt(path);
  if (!stats || stats.size === 0) return {};
  const [key, stamp] = [`${format} ${path}`, stampOf(stats)];
  const known = remembered.get(key);
  if (known && isCurrent(known.stamp, stats)) return known.settings;
  const text = settingsText(path);
  const settings = text === undefined ? undefined : toolSettingsIn(format, text);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (stamp !== undefined) remembered.set(key, { stamp, settings });
  return settings;
}

/** A parser's error may quote the text, so none is passed on. */
export function toolSettingsIn(format: SettingsFormat, text: string): ToolSettings | undefined {
  const entries = attempt(() => READERS[format](text.replace(/^\uFEFF/, '')))?.filter(
    ([, value]) => value !== undefined,
  );
  const isName = ([, value]: Entries[number]): boolean => typeof value === 'string' && value.length <= LONGEST_NAME;
  return entries?.every(isName) ? (Object.fromEntries(entries) as ToolSettings) : undefined;
}

function iniEntries(text: string): Entries {
  const flat = (value: unknown, key: string): Entries =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([name, inner]) => flat(inner, key ? `${key}.${name}` : name))
      : [[key, value]];
  return flat(parseIni(text), '');
}
