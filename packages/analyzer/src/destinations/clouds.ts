import { ANY } from '../words/word.ts';
import { entry, known, type Lookup, type Resolver, type Switcher } from './lookup.ts';

export const aws: Resolver = {
  family: 'aws',
  kind: 'profile',
  resolve(lookup) {
    const { options } = lookup;
    // With other files or another endpoint, a profile's name says nothing.
    const isRedefined = lookup.sets('AWS_CONFIG_FILE') || lookup.sets('AWS_SHARED_CREDENTIALS_FILE');
    if (isRedefined || options.last('--endpoint-url') || lookup.override('AWS_ENDPOINT_URL')) return {};
    const name = known(options.last('--profile') || awsProfile(lookup) || 'default');
    const file = lookup.override('AWS_CONFIG_FILE') || lookup.inHome('.aws/config');
    const isReconfigured = lookup.callSite.trace.switches.of('aws').length > 0;
    if (!name || isReconfigured || lookup.earlier.hasChanged(lookup.path(file))) return {};
    return { name, alias: known(lookup.setting('aws', file, name)) };
  },
};

export const awsSwitch: Switcher = ({ options }) =>
  /^configure($| (?!get|list|export|set (region|output) ))/.test(options.line) && {};

/** Keys in variables win over a profile in one. The CLI's versions disagree on which of its two variables wins. */
function awsProfile(lookup: Lookup): string {
  if (lookup.override('AWS_ACCESS_KEY_ID')) return ANY;
  const older = lookup.override('AWS_DEFAULT_PROFILE');
  const usual = older ? lookup.override('AWS_PROFILE') : lookup.variable('AWS_PROFILE');
  return older && usual && older !== usual ? ANY : older || usual;
}

export const gcloud: Resolver = {
  family: 'gcloud',
  kind: 'project',
  resolve(lookup) {
    const { options } = lookup;
    if (options.line.startsWith('config ')) return false;
    const named = /^(?:alpha |beta )?projects \S+ (\S+)|(?:^|[ /])projects\/([^/ ]+)/.exec(options.line);
    const given = named?.[1] ?? named?.[2] ?? options.last(lookup.program === 'bq' ? '--project_id' : '--project');
    const chosen = options.has('--flags-file') ? ANY : given || lookup.override('CLOUDSDK_CORE_PROJECT');
    if (chosen) return { name: known(chosen) };

    const folder = gcloudFolder(lookup);
    const asked = options.last('--configuration') || lookup.override('CLOUDSDK_ACTIVE_CONFIG_NAME');
    if (asked && lookup.callSite.trace.switches.of('gcloud').length > 0) return {};
    const stored = asked || lookup.setting('name', `${folder}/active_config`, 'name') || 'default';
    const [what, value = ANY] = lookup.afterSwitches('gcloud', folder, `configuration ${stored}`).split(' ');
    if (what === 'project') return { name: known(value) };
    // A configuration that was switched to may be one whose project was set before that.
    if (lookup.callSite.trace.switches.of('gcloud').length > 1) return {};
    const name = known(lookup.setting('ini', `${folder}/configurations/config_${value}`, 'core.project'));
    return { name, alias: name && value !== 'default' && value !== name ? value : undefined };
  },
};

export const gcloudSwitch: Switcher = (lookup) => {
  const { line } = lookup.options;
  if (!/^(init|config (unset|configurations (?!list|describe)|set (core\/)?project ))/.test(line)) return false;
  const [, project, configuration] = /^config (?:set \S+ (\S+)|configurations activate (\S+))$/.exec(line) ?? [];
  const isElsewhere = lookup.options.last('--configuration') || lookup.sets('CLOUDSDK_ACTIVE_CONFIG_NAME');
  const value = project ? `project ${project}` : configuration && `configuration ${configuration}`;
  return isElsewhere ? {} : { scope: gcloudFolder(lookup), value: known(value) };
};

function gcloudFolder(lookup: Lookup): string {
  const usual = lookup.callSite.trace.context.os === 'win32' ? 'AppData/Roaming/gcloud' : '.config/gcloud';
  return lookup.path(lookup.override('CLOUDSDK_CONFIG') || lookup.inHome(usual));
}

export const azure: Resolver = {
  family: 'azure',
  kind: 'subscription',
  resolve(lookup) {
    const { options } = lookup;
    if (/^(account (set|list)|config|login|logout)( |$)/.test(options.line)) return false;
    const file = azureFile(lookup);
    const profile = lookup.settings('azure', file);
    // A resource's id names its own subscription, which wins.
    const ids = [...options.all('--ids --scope --id'), ...options.words].map(({ text }) => text).join(' ');
    const [inId, another] = new Set(ids.match(/(?<=\/subscriptions\/)[^/ ]+/gi));
    const isHidden = another !== undefined || (!inId && options.all('--ids').length > 0);
    const given = isHidden ? ANY : (inId ?? options.last('--subscription'));
    const chosen = given || lookup.afterSwitches('azure', file, profile ? entry(profile, 'default') : ANY);
    const id = entry(profile, `id.${chosen.toLowerCase()}`);
    return id ? { name: entry(profile, `name.${id}`), alias: id } : { name: known(chosen) };
  },
};

export const azureSwitch: Switcher = (lookup) => {
  const { options } = lookup;
  if (!/^(account (set|clear)|login|logout|cloud set)( |$)/.test(options.line)) return false;
  const value = options.line.startsWith('account set') ? options.last('-s --subscription -n --name') : undefined;
  return { scope: azureFile(lookup), value: known(value) };
};

function azureFile(lookup: Lookup): string {
  return lookup.path(`${lookup.override('AZURE_CONFIG_DIR') || lookup.inHome('.azure')}/azureProfile.json`);
}
