import { asVariable, isSecretName, mentionsSecret, namesCredential } from './names.ts';
import { looksRandom } from './ordinary.ts';
import { type Secret, secretsInCode, secretsOfValue, secretsOfVariable } from './settings.ts';
import { mayHoldShape } from './shapes.ts';

/** Spellings that only become a secret's name once they are written as a variable's: `--db-url`, `patFor`. */
const MAY_NAME_SECRET = /ur[li]|string|pat/i;
const OPTION = /^(--?[a-z][\w.-]+)(?:[=:](.*))?$/is;
/** These take no value, or the name of a secret that is kept elsewhere. */
const TAKES_NO_SECRET = /^--?(no|ask|with|show|use|prompt|skip|reset|generate|print|store|export)-|^--?(secret|pass)$/i;
const SETTING = /^(?:--[\w-]+=|-[eD])?([\w.-]+)=(.*)$/s;
const TAKES_SETTING = /^(-[edF]|--?(env|build-arg|set[\w-]*|var|data[\w-]*|form|from-literal))$/;
const SETS = /^(set|config|--global|--local|setx|setenv|-[xgU]+)$/;
const HEADER = /^(?:-H|--header=)?([\w-]+): ?(?:(Bearer|Basic|Token|Bot) )?(.+)$/i;

/** The secrets that any program's arguments give away by name, once the shell has taken their quotes off. */
export function secretsInArguments(args: readonly string[]): Secret[] {
  return args.flatMap((word, index) =>
    MAY_NAME_SECRET.test(word) || mentionsSecret(word) || mayHoldShape(word)
      ? inArgument(word, args[index - 1], args[index + 1])
      : [],
  );
}

function inArgument(word: string, before = '', next?: string): Secret[] {
  return [
    ...inOption(word, next),
    ...inSetting(word, before),
    ...(/^(-H|--headers?)/.test(before) || /^(-H|--header=)/.test(word) ? inHeader(word) : []),
    ...(SETS.test(before) ? inConfiguration(word, next) : []),
    ...secretsInCode(word),
  ];
}

function inOption(word: string, next = ''): Secret[] {
  const [, name = '', joined] = OPTION.exec(word) ?? [];
  const value = joined ?? (next.startsWith('-') ? '' : next);
  const isNamed = namesCredential(name) && !TAKES_NO_SECRET.test(name);
  const isLikely =
    isSecretName(asVariable(name)) && value.length >= 16 && /^[\w+/=-]+$/.test(value) && looksRandom(value);
  return isNamed || isLikely ? secretsOfValue(value, name) : [];
}

/** As in `docker run -e NAME=value`. Elsewhere, a word with spaces may be a command that starts with an assignment. */
function inSetting(word: string, before: string): Secret[] {
  const [, name = '', value = ''] = SETTING.exec(word) ?? [];
  if (/\s/.test(value) && !TAKES_SETTING.test(before) && !word.startsWith('-')) return [];
  if (/^[A-Z\d_]+$/.test(name)) return secretsOfVariable(name, value);
  const fields = `${name}=${value}`.split(/&(?=\w+=)/).map((field) => field.split(/=(.*)/s));
  return fields.flatMap(([field = '', text = '']) => (namesCredential(field) ? secretsOfValue(text, field) : []));
}

/** As in `aws configure set aws_secret_access_key VALUE`. */
function inConfiguration(name: string, value = ''): Secret[] {
  const isNamed = /^[A-Z\d_]+$/.test(name)
    ? isSecretName(name)
    : namesCredential(name.replace(/^.*[/:]/s, '')) || /^pypi-token\./.test(name);
  return isNamed && !value.startsWith('--') ? secretsOfValue(value, name) : [];
}

function inHeader(word: string): Secret[] {
  const [, name = '', scheme, value = ''] = HEADER.exec(word) ?? [];
  const isSecret = /authorization$|^cookie$/i.test(name) || namesCredential(name);
  return isSecret || (isSecretName(asVariable(name)) && looksRandom(value))
    ? secretsOfValue(value, scheme ?? name)
    : [];
}
