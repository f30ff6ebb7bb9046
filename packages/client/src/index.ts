export type * from '@shellgate/protocol';
export { GateError } from '@shellgate/protocol/plain';
export { createClient } from './client.ts';
export type { GatherSettings } from './facts/gather.ts';
export type { ClientOptions } from './transport.ts';
