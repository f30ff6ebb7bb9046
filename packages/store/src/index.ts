export { subjectOf } from './audit/filter.ts';
export { type AuditLog, openAuditLog } from './audit/log.ts';
export { type AuditReadOptions, readAudit } from './audit/read.ts';
export { type AuditSearch, mergePages, searchAudit } from './audit/search.ts';
export { type ChainReport, verifyAudit } from './audit/verify.ts';
export { openEmbeddedStore } from './key-value/adapters/embedded.ts';
export { openRedisStore } from './key-value/adapters/redis.ts';
export { openStore } from './key-value/open.ts';
export { hasEnded, processMark } from './process-mark.ts';
