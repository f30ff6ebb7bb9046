export type { Job, Runner, StartJob } from './port.ts';
export { createRunner } from './runner.ts';
