export type { Analysis, Part, Subject } from './analysis.ts';
export { analyze, commandText } from './analyze.ts';
export { DESTINATION_VARIABLES, destinationVariables, serverOf } from './destinations/variables.ts';
export {
  type Commit,
  type CommittedSecrets,
  type DirectoryEntry,
  type Facts,
  type IsOwnSecret,
  NO_FACTS,
  type RepositoryState,
  type SessionActivity,
  type SettingsFormat,
  type ToolSettings,
} from './facts.ts';
export { BUILT_IN } from './knowledge.ts';
export type { Knowledge } from './machine/trace.ts';
export { isDatabase, isDisposable, isSource, looksBuilt, mayHoldData } from './paths/file-kinds.ts';
export { gitPointerTarget } from './paths/git-pointer.ts';
export { expandGlob, fixedFolder, isPattern, matchesName, matchesPath, overlaps } from './paths/glob.ts';
export { absolute, baseName, canonical, isWithin, join, normalize, parentOf, relativeTo } from './paths/path.ts';
export {
  holdsProjectTools,
  isHomeFolder,
  isManifest,
  isRawDevice,
  isRebuildable,
  isSystemRoot,
  RUNS_LATER_IN_WORKSPACE,
  runsLater,
  tempFolderOf,
  workspaceFault,
} from './paths/places.ts';
export { SECRETS_IN_HOME, secretKind } from './paths/secrets.ts';
export {
  holdsSecret,
  isSettingsFile,
  looksLikeSettings,
  secretsHeld,
  secretsInLookAlike,
  withoutSecrets,
} from './paths/settings-files.ts';
export { rootOf } from './paths/target.ts';
export { PROGRAMS } from './programs/index.ts';
export { OBJECT_CMDLETS } from './programs/windows/cmdlets/objects.ts';
export { READING_CMDLETS } from './programs/windows/cmdlets/reading.ts';
export { SYSTEM_CMDLETS } from './programs/windows/cmdlets/system.ts';
export { WRITING_CMDLETS } from './programs/windows/cmdlets/writing.ts';
export { CMD_BUILTINS, WINDOWS_PROGRAMS } from './programs/windows/index.ts';
export { isWidelyUsed, packageNamedBy, probablyMeant, type Registry } from './registries/index.ts';
export { programFinder } from './spec/finder.ts';
export { hostClaim } from './words/urls.ts';
