export { openEmbeddedStore } from './key-value/embedded.ts';
export { openRedisStore, type RedisStore } from './key-value/redis.ts';
export type { Durability } from './key-value/redis-durability.ts';
