export { assess, type StaticAssessment } from './assess.ts';
export { CODES } from './codes.ts';
export type { Ruling } from './decide.ts';
export { faultsInRules, toolsThatAreBuiltIn } from './file/check-rules.ts';
export { parsePolicyFile } from './file/policy-file.ts';
export { tighteningPart } from './file/tighten-only.ts';
export { compilePolicy, type Policy } from './policy.ts';
export { onlyReads } from './profiles.ts';
export { strictestFirst } from './ranking.ts';
