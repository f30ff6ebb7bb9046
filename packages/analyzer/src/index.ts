export type { Analysis, Part, Subject } from './analysis.ts';
export { analyze, commandText } from './analyze.ts';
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
export { programFinder } from './spec/finder.ts';
