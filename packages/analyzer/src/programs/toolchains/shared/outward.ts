import type { Registry } from '../../../registries/index.ts';
import {
  type Call,
  type Claims,
  callService,
  changeData,
  changeRemote,
  changeSystem,
  does,
  flag,
  HELP,
  hasUnknown,
  hostClaim,
  hostOf,
  install,
  literal,
  type MarkedOptions,
  many,
  type Options,
  passes,
  reports,
  runProject,
  type Spec,
  secret,
  secretText,
  show,
  toWord,
  unknown,
  valued,
  type Word,
  withOptions,
} from '../../../spec/index.ts';

// The shapes of subcommands that reach beyond the project: registries, the machine, and databases.

export const dryRun = flag('dryRun');
type DryRunOptions = MarkedOptions<typeof dryRun>;

/** Has these effects, unless an option marked `dryRun` is given: then it only runs the project's code. */
export function unlessDryRun(effects: (words: Word[], call: Call) => Claims, options: DryRunOptions = {}): Spec {
  const given: DryRunOptions = { ...HELP, ...options };
  return withOptions(given, {
    operands: { words: many() },
    // Many parsers take a following `false` as the option's value.
    effects: ({ words, dryRun }, call) =>
      dryRun && !words.some(({ text }) => text === 'false') ? runProject(call.name) : effects(words, call),
  });
}

export function publishes(service: string, options: DryRunOptions = {}): Spec {
  return unlessDryRun(
    (words, call) => [callService(service), changeRemote('publish', words[0] ?? call.name), passes(words)],
    { '--token --password --api-key': secretText, ...options },
  );
}

export function changesRegistry(service: string, action: 'change' | 'delete' = 'change'): Spec {
  return does((words, call) => [callService(service), changeRemote(action, words[0] ?? call.name)]);
}

export function queries(service: string, options: Options = {}): Spec {
  return does(() => callService(service), options);
}

/** Installs the packages that it is given, or without any those of the manifest. */
export function installs(manager: string, options: Options = {}): Spec {
  return does((packages) => install(manager, packages), options);
}

/** Adds packages to the project or its environment, from the registry that it is set up for. Without any, installs. */
export function addPackages(manager: string, registry: Registry | undefined, packages: readonly Word[]): Claims {
  if (!registry || packages.length === 0 || packages.some(({ text }) => hasUnknown(text)))
    return install(manager, packages);
  const action = { kind: 'install', manager, packages: packages.map(show), registry } as const;
  return { claim: 'file', action, path: toWord('.') };
}

/** Moves to versions that no lock file names yet. */
export function upgrades(manager: string, options: Options = {}): Spec {
  return does((packages) => install(manager, packages.length > 0 ? packages : ['newer versions']), options);
}

export function changePackages(words: readonly Word[], call: Call): Claims {
  return changeSystem('packages', words.length > 0 ? words.map(show).join(' ') : call.name);
}

export function changesPackages(options: Options = {}): Spec {
  return does(changePackages, options);
}

/** Changes what is installed, except in the subcommands that only list it. */
export function managesPackages(listings: string, options: Options = {}): Spec {
  return { ...changesPackages(options), subcommands: { [listings]: reports(options) } };
}

export function changesSettings(options: Options = {}): Spec {
  return does((_, call) => changeSystem('settings', call.name), options);
}

export function changesData(action: 'drop' | 'change', options: DryRunOptions = {}): Spec {
  return unlessDryRun((_, call) => changeData(action, call.name), options);
}

export const changesLogin: Spec = does((_, call) => secret('change', `the login of ${call.program}`));

/** Prints a tool's settings, where tokens are kept too: all of them, or those that are named. */
export function showSettings(names: readonly Word[], call: Call): Claims {
  const isSecret = (name: Word): boolean => /auth|token|passw|secret|key|basic/i.test(name.text) || !literal(name);
  return (names.length === 0 || names.some(isSecret)) && secret('show', `the settings of ${call.program}`);
}

export function showsSettings(options: Options = {}): Spec {
  return does(showSettings, options);
}

/** An option that makes a package manager fetch from somewhere else than the project says. */
export const otherSource = valued((address) => [
  hostClaim(address, 'read'),
  // A read from loopback would pass.
  hostOf(address).host === 'loopback' && unknown('option', address),
]);
