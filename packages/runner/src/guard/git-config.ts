import { execa } from 'execa';
import { findProgram } from '../process/programs.ts';

/** Settings that name no program and no place. Any that is not listed is taken to. */
const INERT = [
  /^core\.(filemode|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|safecrlf|longpaths|quotepath)$/,
  /^(core\.sparsecheckout(cone)?|index\.sparse|extensions\.worktreeconfig|lfs\.repositoryformatversion)$/,
  /^(user\.(name|email)|init\.defaultbranch|blame\.ignorerevsfile|gc\.auto(detach)?|maintenance\.auto)$/,
  /^(pull\.(rebase|ff)|push\.autosetupremote|fetch\.prune|merge\.(ff|conflictstyle)|rebase\.auto(stash|squash))$/,
  /^(color|advice|rerere)\.|^branch\..+\.(description|rebase)$/,
];
/** Part of setting a repository up. A submodule's git folder names its working tree. */
const AT_CREATION = /^(core\.(repositoryformatversion|bare|worktree)|extensions\.\w+|(commit|tag)\.gpgsign)$/;
/** These decide where a later fetch or push goes. */
const TRACKING = /^(branch\..+\.(merge|remote|pushremote)|remote\..+\.(fetch|tagopt|promisor|partialclonefilter))$/;
const ADDRESS = /^(remote|submodule)\..+\.(url|pushurl)$/;
const PLAIN_ADDRESS = /^(?!-|.*::)[^\n]*$/;

export interface ConfigEdit {
  /** The repository is new, so nothing in it is relied on yet. */
  readonly isNew: boolean;
  /** The command that was judged, if git itself is part of it. */
  readonly gitCommand: string | undefined;
}

/** The settings that differ between two versions of a git config and that a person has to allow. */
export async function riskySettings(before: Uint8Array, after: Uint8Array, configEdit: ConfigEdit): Promise<string[]> {
  const [old, now] = await Promise.all([settingsIn(before), settingsIn(after)]);
  return [...new Set([...old.keys(), ...now.keys()])].filter((key) => {
    const values = now.get(key) ?? [];
    return JSON.stringify(old.get(key) ?? []) !== JSON.stringify(values) && !isHarmless(key, values, configEdit);
  });
}

function isHarmless(key: string, values: readonly string[], { isNew, gitCommand }: ConfigEdit): boolean {
  if (INERT.some((pattern) => pattern.test(key)) || (isNew && AT_CREATION.test(key))) return true;
  if (!isNew && gitCommand === undefined) return false;
  const isNamed = (value: string) => PLAIN_ADDRESS.test(value) && (isNew || gitCommand?.includes(value) === true);
  if (ADDRESS.test(key)) return values.every(isNamed);
  if (TRACKING.test(key))
    return !key.endsWith('remote') || values.every((value) => /^(\.|\w[\w-]*)$/.test(value) || isNamed(value));
  return /^submodule\.(.+\.)?active$/.test(key);
}

/** Git reads it, so that no second parser can understand it differently. Rejects if git cannot. */
async function settingsIn(config: Uint8Array): Promise<Map<string, string[]>> {
  const settings = new Map<string, string[]>();
  if (config.length === 0) return settings;
  const { stdout } = await execa(findProgram('git') ?? 'git', ['config', '--file=-', '--no-includes', '--list', '-z'], {
    input: config,
    cwd: '/',
    env: { GIT_CONFIG_NOSYSTEM: '1' },
    extendEnv: false,
    stripFinalNewline: false,
  });
  for (const [, key = '', value = 'true'] of stdout.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g))
    settings.set(key, [...(settings.get(key) ?? []), value]);
  return settings;
}
