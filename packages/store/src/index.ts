export { subjectOf } from './audit/filter.ts';
export { type AuditLog, openAuditLog } from './audit/log.ts';
export { type ReadOptions, readAudit } from './audit/read.ts';
export { mergePages, type Search, searchAudit } from './audit/search.ts';
export { type ChainReport, verifyAudit } from './audit/verify.ts';
export { openEmbeddedStore } from './key-value/embedded.ts';
export { openRedisStore, type RedisStore } from './key-value/redis.ts';
export type { Durability } from './key-value/redis-durability.ts';
export { hasEnded, processMark } from './process-mark.ts';
