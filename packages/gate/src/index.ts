export type * from '@shellgate/protocol';
export { GateError } from '@shellgate/protocol/plain';
export { type GateOptions, loadSettings } from './config/load-settings.ts';
export { createGate } from './create-gate.ts';
export type * from './port.ts';
