import {
  actsWithAnyOptions,
  attachedText,
  type Claims,
  callService,
  changeData,
  harmless,
  hasMarker,
  hasWord,
  pathOrStdin,
  program,
  secret,
  setOf,
  values,
  WORDS,
  type Word,
  write,
} from '../../spec/index.ts';
import { connects, filesOf, password, portAmong } from './connection.ts';
import { textIn, unseenInput } from './sql.ts';

const READING_CALLS = setOf(`aggregate count countDocuments distinct estimatedDocumentCount explain find findOne
  getCollection getCollectionInfos getCollectionNames getIndexes getName getSiblingDB hello limit pretty print printjson
  projection serverStatus skip sort stats status stringify toArray version Date ISODate ObjectId`);
const GLOBALS = setOf('db rs JSON new true false null print printjson Date ISODate ObjectId');
const STRING = /"[^"\\\n]*"|'[^'\\\n]*'/g;
const PING = /\b(run|admin)Command\( *(['"]ping['"]|\{ *ping: *1 *\}) *\)/g;

export const mongosh = program('mongosh mongo', {
  options: {
    ...harmless('--norc --quiet --tls', '-u --authenticationDatabase --username'),
    '--port': values('ports'),
    '--json': attachedText,
    '-p --password': password,
    '--host': values('hosts'),
    '--eval': values('scripts'),
    '-f --file': values('files'),
  },
  operands: WORDS,
  effects: ({ hosts, ports, scripts, files, words }, call) => {
    const isScript = (word: Word, index: number): boolean => index > 0 || /\.(js|mongodb)$/.test(word.text);
    const addresses = words.filter((word, index) => !isScript(word, index));
    const sources = [...scripts, ...filesOf([...files, ...words.filter(isScript)], call)];
    return [
      connects(
        [...hosts, ...addresses.filter((word) => /[/:.]/.test(word.text))],
        addresses,
        call,
        portAmong(ports, 27_017),
      ),
      (sources.length > 0 ? sources : [call.stdin]).map((source) => {
        const text = textIn(source, call);
        return text === undefined ? unseenInput(source, call) : claimsOf(text);
      }),
    ];
  },
  examples: {
    'mongosh shop --eval \'db.users.find({ age: { $gt: 3 }, name: "a" }).limit(2)\'': [callService('mongosh')],
    "mongosh --eval 'db.dropDatabase()'": [callService('mongosh'), changeData('drop', 'db.dropDatabase()')],
    "mongosh --eval 'print(process.env)'": [callService('mongosh'), changeData('change', 'print(process.env)')],
  },
});

/** The shell is all of Node.js, so only chains of known queries count as reading. */
function claimsOf(script: string): Claims {
  if (isQuery(script.replace(PING, 'hello()')))
    return /\bsystem\.users\b/.test(script) && secret('show', 'password hashes');
  return changeData(/\b(drop|delete|remove)/.test(script) ? 'drop' : 'change', script);
}

function isQuery(script: string): boolean {
  if (/^show \w+;?\s*$/.test(script)) return true;
  const bare = script.replace(STRING, '0').replace(/\s+/g, ' ');
  if (hasMarker(script) || /\$(out|merge|where|function|accumulator)/.test(script)) return false;
  if (/[^\w\s$.,:;(){}[\]-]|[\w)\]] ?\[|[)\]] ?\(|\.\.\./.test(bare)) return false;
  return [...bare.matchAll(/(\. ?)?([\w$]+) ?([(:]?)/g)].every(([, dot, name = '', next]) => {
    if (next === '(') return READING_CALLS.has(name);
    return dot ? !/^(drop|_)/.test(name) : next === ':' || /^\d/.test(name) || GLOBALS.has(name);
  });
}

export const mongoLoaders = program('mongorestore mongoimport', {
  ...actsWithAnyOptions((target, call, words) => [
    callService(call.program),
    changeData(hasWord(words, /^--drop/) ? 'drop' : 'change', target),
  ]),
  examples: { 'mongorestore --drop dump': [callService('mongorestore'), changeData('drop', 'dump')] },
});

export const mongoDump = program('mongodump mongoexport', {
  options: {
    ...harmless(
      '--gzip --jsonArray --pretty --quiet',
      '-c -d -f -q -u --collection --db --fields --query --type --username',
    ),
    '-p --password': password,
    '--port': values('ports'),
    '-h --host --uri': values('hosts'),
    '-o --out': values('outputs', pathOrStdin('write')),
  },
  effects: ({ hosts, ports, outputs }, call) => [
    connects(hosts, [], call, portAmong(ports, 27_017)),
    call.program === 'mongodump' && outputs.length === 0 && write('dump'),
  ],
  examples: { 'mongodump -d shop': [callService('mongodump'), write('dump')] },
});
