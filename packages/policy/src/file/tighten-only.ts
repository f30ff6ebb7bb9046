import type { Settings, SettingsInput } from '@shellgate/protocol';

type Parsed = Omit<Settings, 'home'>;

/** An agent can write in a workspace, so a policy file there keeps only the settings that cannot loosen anything. */
export function tighteningPart(file: Parsed, written: readonly string[]): { kept: SettingsInput; ignored: string[] } {
  const { workspaces, allowedDirectories, forbiddenPatterns, secretPaths, llm } = file;
  const isAllowList = file.mode === 'allow-list';
  const rules = file.rules.filter(({ action, code }) => action !== 'allow' || (isAllowList && !code));
  const kept: SettingsInput = {
    workspaces,
    allowedDirectories,
    forbiddenPatterns,
    secretPaths,
    rules,
    ...(file.profile !== 'ci' && { profile: file.profile }),
    ...(file.mode !== 'deny-list' && { mode: file.mode }),
    llm: { requireIntent: llm.requireIntent, ...(llm.review === 'everything' && { review: llm.review }) },
  };
  const ignored = written.filter((key) => !(key in kept) && key !== 'version' && key !== '$schema');
  return { kept, ignored: rules.length < file.rules.length ? [...ignored, 'allow rules'] : ignored };
}
