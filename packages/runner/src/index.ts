export type * from './checkpoints/port.ts';
export type * from './port.ts';
export { createRunner } from './runner.ts';
