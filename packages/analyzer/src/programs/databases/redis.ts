import {
  type Claims,
  callService,
  changeData,
  changeSystem,
  flag,
  harmless,
  hasUnknown,
  path,
  program,
  secret,
  text,
  unknown,
  valued,
  values,
  WORDS,
} from '../../spec/index.ts';
import { connects, password, portAmong } from './connection.ts';
import { textIn, unseenInput } from './sql.ts';

const READS =
  /^(ping|echo|time|info|role|dbsize|lastsave|select|keys|scan|randomkey|exists|type|p?ttl|m?get|getrange|getbit|bitcount|strlen|pfcount|monitor|p?subscribe|pubsub|h(get|getall|mget|keys|vals|len|exists|scan)|l(range|len|index|pos)|s(members|card|ismember|scan|inter|union|diff|randmember)|z(card|count|score|scan|(rev)?(rank|range|rangebyscore))|x(len|range|revrange|info|pending|read)|json\.(get|type)|object|command|memory (usage|stats|doctor)|slowlog (get|len)|client (list|info)|cluster (info|nodes|slots|shards)|latency (latest|doctor)|acl whoami|module list|config get (?![^ ]*(pass|auth))[\w-]+$)( |$)/;
const DROPS = /^(flushall|flushdb|del|unlink|swapdb|xtrim|ltrim)( |$)/;

export const redisCli = program('redis-cli valkey-cli keydb-cli', {
  variables: { REDISCLI_AUTH: text },
  syntax: 'posix',
  options: {
    ...harmless(
      '-2 -3 -c -e --csv --json --no-auth-warning --no-raw --raw --tls',
      '-d -i -n -r -s -t --count --pattern --user',
    ),
    '-a --pass': password,
    '-h': values('hosts'),
    '-p': values('ports'),
    '-u': values('urls'),
    '--bigkeys --hotkeys --latency --memkeys --scan --stat': flag('surveys'),
    '--rdb': path('write'),
    '--eval --cluster --lru-test': valued((word) => changeData('change', word)),
  },
  operands: WORDS,
  effects: ({ hosts, ports, urls, surveys, words }, call) => {
    const input =
      words.length > 0
        ? words.map((word) => word.text.replaceAll('\n', ' ')).join(' ')
        : surveys
          ? ''
          : textIn(call.stdin, call);
    const commands = input?.split('\n').map((line) => line.trim());
    const mayHoldMore = words.length === 0 && hasUnknown(input ?? '') && unknown('code', call.stdin);
    return [
      connects(hosts, urls, call, portAmong(ports, 6379)),
      commands ? commands.map(claimsOf) : unseenInput(call.stdin, call),
      mayHoldMore,
    ];
  },
  examples: {
    'redis-cli -n 2 HGETALL a': [callService('redis-cli')],
    'redis-cli FLUSHALL': [callService('redis-cli'), changeData('drop', 'FLUSHALL')],
    "printf 'ping\\nset a 1\\n' | redis-cli": [callService('redis-cli'), changeData('change', 'set a 1')],
    'redis-cli config get "*"': [callService('redis-cli'), secret('show', "the server's passwords")],
  },
});

function claimsOf(command: string): Claims {
  const lower = command.toLowerCase();
  if (lower === '' || READS.test(lower)) return undefined;
  if (/^(config get|acl (list|getuser))/.test(lower)) return secret('show', "the server's passwords");
  if (lower.startsWith('shutdown')) return changeSystem('service', 'redis');
  return changeData(DROPS.test(lower) ? 'drop' : 'change', command);
}
