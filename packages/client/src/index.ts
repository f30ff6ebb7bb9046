export type * from '@shellgate/protocol/api';
