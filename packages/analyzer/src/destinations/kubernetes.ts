import type { Destination } from '@shellgate/protocol';
import { withoutCredentials } from '@shellgate/protocol/plain';
import type { ToolSettings } from '../facts.ts';
import { ANY, hasMarker } from '../words/word.ts';
import { entry, known, type Lookup, type Resolver, type Switcher } from './lookup.ts';

const MOST_FILES = 32;
const KUBECTL_LOCAL = /^(config|completion|help|options|kustomize|plugin)( |$)/;
const HELM_LOCAL =
  /^(repo|search|pull|fetch|push|package|lint|dep\w*|show|inspect|registry|plugin|create|env|version)( |$)/;

export const kubectl: Resolver = {
  family: 'kubernetes',
  kind: 'cluster',
  resolve(lookup) {
    const { options } = lookup;
    if (KUBECTL_LOCAL.test(options.line)) return false;
    return clusterOf(lookup, options.last('--context'), options.last('--cluster'), options.last('-s --server'));
  },
};

export const helm: Resolver = {
  ...kubectl,
  resolve(lookup) {
    const { options } = lookup;
    if (HELM_LOCAL.test(options.line)) return false;
    const context = options.last('--kube-context') || lookup.override('HELM_KUBECONTEXT');
    return clusterOf(lookup, context, '', options.last('--kube-apiserver') || lookup.override('HELM_KUBEAPISERVER'));
  },
};

export const kubectlSwitch: Switcher = (lookup) => {
  const { line } = lookup.options;
  const context = /^config (?:use|use-context|set current-context) (\S+)$/.exec(line)?.[1];
  if (context) return { scope: filesOf(lookup).join('\n'), value: known(context) };
  const onlyNamespace = line.startsWith('config set-context') && !lookup.options.last('--cluster');
  return /^(login|project|config (?!view|get-|current-))/.test(line) && !onlyNamespace && {};
};

function clusterOf(lookup: Lookup, asked: string, cluster: string, server: string): Omit<Destination, 'kind'> {
  const files = filesOf(lookup);
  const { switches } = lookup.callSite.trace;
  const isRedefined = switches.of('kubernetes').some(({ scope }) => scope === undefined);
  if (isRedefined || files.some((file) => lookup.earlier.hasChanged(file))) return {};
  const config = merged(files.map((file) => lookup.settings('kubeconfig', file)));
  const context =
    asked || lookup.afterSwitches('kubernetes', files.join('\n'), config ? entry(config, 'current-context') : ANY);
  if (!config) return server || lookup.sets('KUBECONFIG') ? {} : { name: known(cluster || context) };

  const usual = entry(config, `context.${context}`);
  const address = withoutCredentials(server).replace(/^\w+:\/\/|\/$/g, '');
  const name = server ? onlyOne(config, 'cluster.', address) : cluster || usual || context;
  if (!known(name)) return {};
  // Sent to another cluster than its own, a context no longer names where the call goes.
  const alias = name === usual ? context : onlyOne(config, 'context.', name);
  if (alias === ANY) return {};
  return { name, alias: alias === name ? undefined : known(alias), address: known(entry(config, `cluster.${name}`)) };
}

function filesOf(lookup: Lookup): string[] {
  const given = lookup.options.last('--kubeconfig');
  const listed = lookup.override('KUBECONFIG').split(lookup.callSite.trace.context.os === 'win32' ? ';' : ':');
  const files = given ? [given] : listed.filter(Boolean);
  if (files.length > MOST_FILES || files.some(hasMarker)) return [ANY];
  return (files.length > 0 ? files : [lookup.inHome('.kube/config')]).map((file) => lookup.path(file));
}

/** The first file that sets something wins. */
function merged(files: readonly (ToolSettings | undefined)[]): ToolSettings | undefined {
  if (files.includes(undefined)) return undefined;
  return files.length === 1 ? files[0] : Object.assign({}, ...files.toReversed());
}

/** The name of the entry that has this value: empty if none has, and unknown if several have. */
function onlyOne(config: ToolSettings, prefix: string, value: string): string {
  const [first = '', second] = Object.keys(config).filter((key) => key.startsWith(prefix) && config[key] === value);
  return second === undefined ? first.slice(prefix.length) : ANY;
}
