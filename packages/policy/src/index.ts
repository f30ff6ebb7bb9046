export { type AssessOptions, assess, type StaticAssessment } from './assess.ts';
export { CODES, type Code } from './codes.ts';
export type { Ruling } from './decide.ts';
export { compilePolicy, type Policy } from './policy.ts';
export { onlyReads } from './profiles.ts';
export { strictestFirst } from './ranking.ts';
