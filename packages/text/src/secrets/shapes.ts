import { findListed } from './listings.ts';
import { isSecretName, mentionsSecret, namesCredential } from './names.ts';
import { isNoSecret, isPlain, looksRandom } from './ordinary.ts';
import { BARE, type Pair, pairsIn } from './pairs.ts';
import { findPrivateKeys } from './private-keys.ts';
import { matchesOf, type SecretSpan } from './span.ts';
import { findTokens, PREFIXES } from './tokens.ts';
import { anyWord, wordFilter } from './word-filter.ts';

/** How the text that gives a secret away starts, and how it goes on. The one group is the secret, and ends the match. */
type Shape = readonly [starts: readonly string[], rest: RegExp | string];

const OPTION_VALUE = String.raw`(?:\\?["'])?(?![-/~.%=*:,]|[\w.]{1,64}[([])(${BARE}{3,4096})`;

/** A password may hold anything but the marks that end a host. After `host:3000/` comes a path, not a password. */
const URL_PASSWORD = String.raw`[^\s:/'"]{0,128}:(?!\d{1,5}[/?#]|[$%{][({\w]{0,64}[)}%]?[/?#]|\$[({])([^\s'"\x60\\/]{1,1024}|[\w+/=]{1,256})(?=@[\w[$/{])`;

const QUERY_FIELDS = 'access_token api_key apikey client_secret password token sig X-Amz-Signature'.split(' ');

const LABELLED: readonly Shape[] = [
  [['://'], URL_PASSWORD],
  [['://'], /((?=[a-zA-Z]{0,64}\d)[A-Za-z\d]{20,256}|(?:gh[pousr]_|github_pat_|glpat-)[\w.-]{3,256})(?=:?@\w)/], // a token in place of a user, as in a DSN
  [[' PASSWORD ', ' IDENTIFIED BY ', ' identified by ', ' with password '], /'([^'\n]{3,256})(?=')/], // SQL
  [
    ['host=', 'dbname=', 'Server=', 'Host=', 'Source='],
    /[^\n,]{1,200}?[ ;](?:password|Password|Pwd|PWD)=([^\s;'"]{3,256})/,
  ], // connection strings
  [['ConvertTo-SecureString '], /(?:-\w+ ){0,3}["']([^"'\n]{3,256})(?=["'])/],
  [['SetEnvironmentVariable('], /["']\w{0,64}(?:TOKEN|SECRET|PASSWORD|_KEY)["'], ?["']([^"'\n]{3,256})(?=["'])/],
  [['hooks.slack'], /\.com\/(?:services|workflows|triggers)\/([A-Za-z0-9/]{20,})/],
  [['discord.com'], /\/api\/webhooks\/\d{1,24}\/([\w-]{20,})/],
  [
    ['Authorization', 'authorization', 'AUTHORIZATION'],
    /\\?["']?: ?\\?["']?(?:[Bb]earer|[Bb]asic|[Tt]oken|Bot) ([\w.~+/=:-]{6,})/,
  ],
  ['-Api-Key -Api-key -api-Key -api-key -API-Key -API-KEY -Auth-Token PRIVATE-TOKEN'.split(' '), /: ?([\w.~+/=-]{8,})/],
  [
    '--password --passphrase --token --api-key --client-secret --access-token --auth-token'.split(' '),
    `(?:=| {1,16}(?![a-z]{1,8} [a-z]))${OPTION_VALUE}`,
  ],
  [QUERY_FIELDS.flatMap((name) => [`?${name}=`, `&${name}=`]), /([\w.~+-][\w.~+%-]{7,})/],
  [[' -u ', ' --user '], String.raw`(?<=curl [^\n;|&]{0,400}) {0,16}["']?[\w.@-]{1,64}:${OPTION_VALUE}`],
];

const STARTS = LABELLED.flatMap(([starts]) => starts);
const mayHoldStart = wordFilter(STARTS);
const mayHoldClue = wordFilter([...PREFIXES, 'PRIVATE KEY', ...STARTS]);
let labelled: RegExp | undefined;

/** False for most texts, which one pass then clears in place of a search for each kind of shape. */
export function mayHoldShape(text: string): boolean {
  return mayHoldClue(text) || ((text.includes('=') || text.includes(':')) && mentionsSecret(text));
}

/** Whatever a text itself shows to be a secret: by its issuer's prefix, its armour, or what stands before it. */
export function findShapes(text: string): SecretSpan[] {
  if (!mayHoldShape(text)) return [];
  const spans = findTokens(text).concat(findPrivateKeys(text), findListed(text));
  for (const pair of pairsIn(text)) {
    if (isSecretPair(pair, text))
      spans.push({ clue: pair.nameStart, start: pair.start, end: pair.start + pair.value.length });
  }
  const labelled = findLabelled(text);
  return labelled.length > 0 ? spans.concat(labelled) : spans;
}

/** Secrets in an address, a header or an option. */
export function findLabelled(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  if (!mayHoldStart(text)) return spans;
  labelled ??= new RegExp(LABELLED.map(sourceOf).join('|'), 'g');
  for (const match of matchesOf(text, labelled)) {
    const secret = match.slice(1).find((group) => group !== undefined) ?? '';
    const end = match.index + match[0].length;
    if (!isNoSecret(secret)) spans.push({ clue: match.index, start: end - secret.length, end });
  }
  return spans;
}

/** The tokens and private keys in a text. Those that their issuers print as examples are left out. */
export function issuedSecretsIn(text: string): string[] {
  return findTokens(text)
    .concat(findPrivateKeys(text))
    .map(({ start, end }) => text.slice(start, end))
    .filter((secret) => !secret.endsWith('EXAMPLE'));
}

/** Source code is full of `token = nextToken`, so only a variable's value is hidden whatever it looks like. */
function isSecretPair({ name, value, start, isVariable, isQuoted }: Pair, text: string): boolean {
  const isCalled = !isQuoted && /[([]/.test(text[start + value.length] ?? '');
  if (isCalled || isNoSecret(value) || value.includes('://')) return false;
  if (isVariable)
    return namesCredential(name)
      ? !/^[-%*:,=]/.test(value) || looksRandom(value)
      : isSecretName(name) && !isPlain(value);
  return value.length >= 8 && namesCredential(name) && looksRandom(value);
}

function sourceOf([starts, rest]: Shape): string {
  return anyWord(starts) + (typeof rest === 'string' ? rest : rest.source);
}
