export { type GateOptions, loadSettings } from './config/load-settings.ts';
export type * from './port.ts';
