// Clusters and clouds list a workload's variables with each name apart from its value.
import { isSecretName, namesCredential } from './names.ts';
import { isCommon, isNoSecret, isPlain } from './ordinary.ts';
import { matchesOf, type SecretSpan } from './span.ts';

const NAME = String.raw`([A-Za-z_][\w.-]{0,127})`;
const QUOTE = String.raw`\\?["']?`;
const NAME_FIELD = String.raw`\b(?:[Nn]ame|[Kk]ey|ParameterKey)${QUOTE}: ?${QUOTE}${NAME}${QUOTE},?`;
const VALUE = String.raw`(?:\\"([^"\\\n]{1,4096})|"((?:[^"\\\n]|\\.){1,4096})|'([^'\n]{1,4096})|([^\s"'\\|>{[<][^\r\n]{0,4096}))`;

/** `name: DB_PASSWORD` and then `value: …`, in YAML or JSON. */
const NAME_THEN_VALUE = new RegExp(
  String.raw`${NAME_FIELD}\s{0,256}${QUOTE}(?:value|(?:Parameter)?Value)${QUOTE}: ?${VALUE}`,
  'g',
);
/** A config map as `kubectl describe` prints it. */
const UNDERLINED = new RegExp(String.raw`^${NAME}:\r?\n----\r?\n${VALUE}`, 'gm');
/** `DB_PASSWORD: …` on a line of its own. Source code has such lines too, but does not align them with spaces. */
const ROW = new RegExp(String.raw`^[ \t]{0,128}"?([A-Z_][A-Z\d_]{0,127})"?:[ \t]([ \t]{0,128})${VALUE}`, 'gm');
const CODE = /^[A-Za-z_$][\w$]*(\.[\w$]+)*[(<[]|[,;{]$|^[A-Za-z_]\w*(\.\w+)+$|^\w+ [=|] /;
const AWAITS_VALUE = new RegExp(String.raw`(?:${NAME_FIELD}|(?<![^\n])${NAME}:(?:\r?\n----)?)(?:\r\n?|\n)$`);
const LONGEST_HEAD = 256;

/** The values that a listing shows under a secret's name. */
export function findListed(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  function add(match: RegExpExecArray, isVariable: boolean): void {
    const [whole, name = ''] = match;
    const value = match.findLast((group) => group !== undefined) ?? '';
    // Of an address, only the password is hidden.
    if (isNoSecret(value) || value.includes('://')) return;
    const isSecret = isPlain(value) ? isVariable && namesCredential(name) && !isCommon(value) : isNamedAsSecret(name);
    const end = match.index + whole.length;
    // In a script, the line after a name may be a command.
    if (isSecret) spans.push({ clue: match.index, start: end - value.length, end, certain: false });
  }
  for (const match of text.includes('alue') ? matchesOf(text, NAME_THEN_VALUE) : []) {
    // After a comma, a value without quotes is an expression.
    const bare = match.at(-1);
    if (bare === undefined || !match[0].slice(0, -bare.length).includes(',')) add(match, true);
  }
  if (text.includes('\n----')) for (const match of matchesOf(text, UNDERLINED)) add(match, true);
  for (const match of matchesOf(text, ROW)) {
    const [, , padding, , , , bare] = match;
    if (bare === undefined || !CODE.test(bare)) add(match, padding !== '' && bare !== undefined);
  }
  return spans;
}

/** Where a secret's name starts, if the whole lines before `end` close with one whose value is still to come. */
export function awaitedValueStart(text: string, end: number): number | undefined {
  const from = Math.max(0, end - LONGEST_HEAD);
  const match = AWAITS_VALUE.exec(text.slice(from, end));
  return match && isNamedAsSecret(match[1] ?? match[2] ?? '') ? from + match.index : undefined;
}

function isNamedAsSecret(name: string): boolean {
  return namesCredential(name) || (/^[A-Z\d]+(_[A-Z\d]+)+$/.test(name) && isSecretName(name));
}
