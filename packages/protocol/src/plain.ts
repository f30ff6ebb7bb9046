// What needs no zod, so that a hook and a client start quickly. The types in `index.ts` are published; these are not.

export { abortable } from './abortable.ts';
export { attempt } from './attempt.ts';
export { commitsInWords, destinationInWords, withoutCredentials } from './destination-words.ts';
export { entryAt, isCurrent, probe, type Stamp, stampOf, targetAt } from './disk.ts';
export { ERROR_STATUS, GateError, invalidInput } from './errors.ts';
export {
  commandFault,
  MAX_COMMAND_BYTES,
  MAX_INTENT_LENGTH,
  MAX_NESTING,
  MAX_PATH_LENGTH,
  MAX_REPORT,
  MAX_STDIN_BYTES,
  MAX_TIMEOUT_SECONDS,
  WITHHELD,
} from './limits.ts';
export { approversOf, STRICTNESS } from './outcomes.ts';
export { parseRedisUrl, REDIS_URL_FORMS, type RedisEndpoint, type RedisUrl } from './redis-url.ts';
export { VARIABLES } from './settings/variables.ts';
export { changesFiles, EFFECT_TRAITS, isUnseenCode } from './traits.ts';
export { VERSION } from './version.ts';
