// Picks the secret values out of variables, code and settings files, so that they can be hidden wherever they turn up.
import { asVariable, isAboutSecret, isSecretName, namesCredential } from './names.ts';
import { isNoSecret, isPlain, looksRandom } from './ordinary.ts';
import { type Pair, pairsIn } from './pairs.ts';
import { findLabelled, issuedSecretsIn, mayHoldShape } from './shapes.ts';

export interface Secret {
  readonly value: string;
  /** What stands before it, such as `-p`. There it is hidden even if it is short or an everyday word. */
  readonly label?: string;
}

const LONGEST_PHRASE = 256;
const URL_START = /^(?:jdbc:)?[a-z][\w+.-]{0,32}:\/\//i;
/** Shell variables with these names mostly hold a field's name, a pattern or a count. */
const LOOSE_NAME = /^(key|auth|pat|pass|cookie)$/i;
const PASSWORD_NAME = /pass(w(or)?d|phrase)$|secret$/i;
const READS_AS_REMARK = / |^[a-z]+$|^(your|test|fake|mock|dummy|invalid|wrong)/i;
const SPEAKS_OF_SECRETS = /pass\s?word|secret|token|key/i;

/** The secrets in a value that is known to be one. Of an address, the host and the path's names stay in view. */
export function secretsOfValue(value: string, label?: string, isExpanded = false): Secret[] {
  // Once the shell is done with a value, `$uperman` is no variable.
  if (isNoSecret(isExpanded ? value.replace(/^\$(?=\$|[A-Z]?[a-z])/, 'S') : value)) return [];
  if (!URL_START.test(value)) return [{ value, label }];
  const [, login = '', rest = ''] = /^.*?:\/\/(?:([^/]*|[^/:]*:\D.*)@)?[^/?]*(.*)$/s.exec(value) ?? [];
  const [user = '', ...password] = login.split(':');
  const random = [user, ...rest.split(/[/?&=;]/)].filter((piece) => piece.length >= 8 && looksRandom(piece));
  const named = pairsIn(rest).filter(({ name }) => namesCredential(name));
  return [
    { value: password.join(':'), label: `${user}:` },
    // With no password, the name before a web address is the key.
    ...(password.length === 0 && /^http/i.test(value) && user.length >= 8 ? [{ value: user, label: '://' }] : []),
    ...random.map((piece) => ({ value: piece })),
    ...named.map(({ name, value }) => ({ value, label: name })),
  ].filter((secret) => !isNoSecret(secret.value));
}

/** The secrets in a variable: by its name, or else by what its value shows. */
export function secretsOfVariable(name: string, value: string, isExpanded = false): Secret[] {
  const isSecret = isSecretName(name) && !(LOOSE_NAME.test(name) && !looksRandom(value));
  return isSecret ? secretsOfValue(value, name, isExpanded) : secretsInCode(value);
}

/** The secrets that a command, a script or a piece of data spells out. */
export function secretsInCode(text: string): Secret[] {
  if (!mayHoldShape(text)) return [];
  const named = pairsIn(text).flatMap((pair) => {
    const { name, value, isVariable, isQuoted, isField, start } = pair;
    // What a variable or a call adds is not known here.
    if (/\$[({]|`/.test(value) || (!isQuoted && /[([]/.test(text[start + value.length] ?? ''))) return [];
    if (isVariable) return isSecretName(name) ? secretsOfVariable(name, value) : [];
    const isSpelledOut = isQuoted && (isField || PASSWORD_NAME.test(name)) && !isRemark(value);
    return namesCredential(name) && (isSpelledOut || looksRandom(value)) ? secretsOfValue(value, name) : [];
  });
  return [...named, ...unnamedSecretsIn(text)];
}

/** Such as a label, a hint or a test's stand-in: `"password": "Enter your password"`. */
function isRemark(value: string): boolean {
  return SPEAKS_OF_SECRETS.test(value) && READS_AS_REMARK.test(value) && isPlain(value);
}

function unnamedSecretsIn(text: string): Secret[] {
  const labelled = findLabelled(text).map(({ clue, start, end }) => ({
    value: text.slice(start, end),
    label: text.slice(clue, start),
  }));
  return [...labelled, ...issuedSecretsIn(text).map((value) => ({ value }))];
}

/** Settings without an equals sign: in fish, csh, `.netrc` and XML. */
const SPACED_SETTING =
  /(?:\bset[ \t]+(?:-\w+[ \t]+)+|\bsetenv[ \t]+)(\w+)[ \t]+|<(\w+)>(?=[^<\n]{1,512}<\/)|\b(password)[ \t]+(?=\S+$)|key="(\w+)" value=/gim;

/**
 * The secrets in a settings file. In a file that exists to hold secrets, such as `.env`, a value that looks like one
 * counts under any name.
 */
export function secretsInFile(content: string, isSecretFile = false): Secret[] {
  const text = content.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const settings = text.replace(SPACED_SETTING, (_, ...names) => ` ${names.slice(0, 4).join('')}=`);
  const pairs = pairsIn(settings, true);
  const secrets = pairs.flatMap((pair) => {
    const values = valuesOf(pair, settings);
    const isNamed = /^[A-Z\d_]+$/.test(pair.name) ? isSecretName(pair.name) : namesCredential(pair.name);
    if (isNamed && pair.isQuoted && /^[a-z]{1,2}$/.test(pair.value)) return { value: pair.value, label: pair.name };
    if (isNamed) return values.flatMap((value) => secretsOfValue(value, pair.name));
    const isSuspect = isSecretFile ? !isAboutSecret(pair.name) : /^authorization$/i.test(pair.name);
    const isLoose = isSecretName(asVariable(pair.name)) && (values[0]?.length ?? 0) >= 20;
    return isSuspect || isLoose ? values.filter(looksSecret).flatMap((value) => secretsOfValue(value)) : [];
  });
  return [...secrets, ...unnamedSecretsIn(text), ...(isSecretFile ? bareSecretsIn(text) : [])];
}

/** A `.env` reader takes the rest of the line, and a shell the first word. */
function valuesOf({ value, start, isQuoted, isField }: Pair, text: string): string[] {
  if (isQuoted) return [value];
  if (isField) return [];
  const [line = ''] = text.slice(start, start + 4096).split(/\n|[ \t]#|<\//, 1);
  const [word = ''] = line.split(/;?\s/, 1);
  if (/\$[({]|^[{[|>]\S?$|^(""|'')/.test(word)) return [];
  return [
    ...new Set(
      (line.length > LONGEST_PHRASE ? [word] : [line.trim(), word]).map((each) => each.replace(/^(["'])(.*)\1$/, '$2')),
    ),
  ];
}

function looksSecret(value: string): boolean {
  return value.length >= 8 && !/^\S+@[\w-]+\.\w/.test(value) && (looksRandom(value) || /^\w+[!#$%^&*]\S*$/.test(value));
}

/** Lines that are a secret and nothing else, as in a key, a token's own file or `.pgpass`. */
function bareSecretsIn(text: string): Secret[] {
  const lines = text.trim().split('\n');
  return lines.flatMap((line) => {
    const inPgpass = /^[^:\s]+:(?:\d+|\*):[^:\s]+:[^:\s]+:(.+)$/.exec(line)?.[1];
    const isWord = /^[^\s#=:<{[-][^\s=:]*={0,2}$/.test(line) && !/^[A-Z_]+=$/.test(line);
    const isSecret = isWord && (lines.length === 1 || (line.length >= 12 && looksRandom(line)));
    return secretsOfValue(inPgpass ?? (isSecret ? line : ''));
  });
}
