export type * from '@shellgate/protocol';
export { GateError } from '@shellgate/protocol/errors';
export { createClient } from './client.ts';
export type { Withhold } from './facts/sharing.ts';
export type { ClientOptions } from './transport.ts';
