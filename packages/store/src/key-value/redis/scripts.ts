// Redis cannot list keys in order, so every key is also a member of a sorted set, `index`. A second set, `deadlines`,
// says when each member is due to leave the first. The braces keep everything in one slot of a cluster.
export const KEY_PREFIX = '{shellgate}:v1:key:';
export const INDEX_KEYS = ['{shellgate}:v1:index', '{shellgate}:v1:deadlines'] as const;
export const BARRIER_KEY = '{shellgate}:v1:barrier';
/** The hash slot of `shellgate`. */
export const SLOT = 1398;

const SHARED = `
local index, deadlines, prefix = KEYS[1], KEYS[2], '${KEY_PREFIX}'
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local function remove(key)
  redis.call('DEL', prefix .. key)
  redis.call('ZREM', index, key)
  redis.call('ZREM', deadlines, key)
end
local function put(key, value, lifetime)
  redis.call('SET', prefix .. key, value)
  redis.call('ZADD', index, 0, key)
  if lifetime then
    redis.call('PEXPIRE', prefix .. key, lifetime)
    redis.call('ZADD', deadlines, now + lifetime, key)
  else
    redis.call('ZREM', deadlines, key)
  end
end
local function sweep()
  for _, key in ipairs(redis.call('ZRANGEBYSCORE', deadlines, 0, now - 1, 'LIMIT', 0, 50)) do remove(key) end
end
`;

export const SCRIPTS = {
  /** Five arguments a change: key, condition, expected value, new value, and a lifetime, `forever` or `delete`. */
  commitChanges: `${SHARED}
for i = 1, #ARGV, 5 do
  local condition = ARGV[i + 1]
  if condition ~= 'any' then
    local held = redis.call('GET', prefix .. ARGV[i])
    if (condition == 'absent' and held) or (condition == 'equal' and held ~= ARGV[i + 2]) then return 0 end
  end
end
sweep()
for i = 1, #ARGV, 5 do
  local lifetime = ARGV[i + 4]
  if lifetime == 'delete' then remove(ARGV[i]) else put(ARGV[i], ARGV[i + 3], lifetime ~= 'forever' and lifetime) end
end
return 1`,

  /** Key, expected value, new value. */
  replaceValue: `${SHARED}
if redis.call('GET', prefix .. ARGV[1]) == ARGV[2] then redis.call('SET', prefix .. ARGV[1], ARGV[3], 'KEEPTTL') end`,

  /** Key, amount, lifetime. */
  incrementCounter: `${SHARED}
sweep()
if redis.call('EXISTS', prefix .. ARGV[1]) == 0 then put(ARGV[1], '0', ARGV[3]) end
return redis.call('INCRBYFLOAT', prefix .. ARGV[1], ARGV[2])`,

  /** Prefix, limit (-1 for none), and `forward` or `reverse`. */
  listEntries: `${SHARED}
local command, from, to = 'ZRANGEBYLEX', '[' .. ARGV[1], '(' .. ARGV[1] .. string.char(255)
if ARGV[3] == 'reverse' then command, from, to = 'ZREVRANGEBYLEX', to, from end
local found, limit = {}, tonumber(ARGV[2])
repeat
  local keys = redis.call(command, index, from, to, 'LIMIT', 0, 200)
  for _, key in ipairs(keys) do
    if #found == limit then return found end
    local value = redis.call('GET', prefix .. key)
    if value then found[#found + 1] = { key, value } end
    from = '(' .. key
  end
until #keys < 200
return found`,
} as const;
