import { hasMarker } from '../words/word.ts';
import { known, type Lookup, type Resolver, type Switcher } from './lookup.ts';

const LOCAL = /^(fmt|validate|version|get|graph|providers|login|logout|workspace (list|show))( |$)/;

export const terraform: Resolver = {
  family: 'terraform',
  kind: 'workspace',
  resolve(lookup) {
    const { line } = lookup.options;
    if (LOCAL.test(line) || (line.startsWith('init') && !lookup.options.has('-migrate-state -force-copy')))
      return false;
    const file = selectionFile(lookup);
    const selected = (): string =>
      lookup.afterSwitches('terraform', file, lookup.setting('name', file, 'name') || 'default', hasMarker);
    const name = known(/^workspace \S+ (\S+)/.exec(line)?.[1] ?? (lookup.override('TF_WORKSPACE') || selected()));
    const profile = lookup.override('AWS_PROFILE');
    return name && !hasMarker(profile) && !lookup.options.has('-state') ? { name, profile: known(profile) } : {};
  },
};

export const terraformSwitch: Switcher = (lookup) => {
  const [isSwitch, name] = /^(?:workspace|env) (?:select|new)(?: (\S+)$)?/.exec(lookup.options.line) ?? [];
  return isSwitch !== undefined && { scope: selectionFile(lookup), value: known(name) };
};

function selectionFile(lookup: Lookup): string {
  return lookup.path(`${lookup.override('TF_DATA_DIR') || '.terraform'}/environment`);
}
