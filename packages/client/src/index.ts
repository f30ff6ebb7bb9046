export type * from '@shellgate/protocol';
export { GateError } from '@shellgate/protocol/errors';
export { createClient } from './client.ts';
export type { GatherSettings } from './facts/gather.ts';
export type { ClientOptions } from './transport.ts';
