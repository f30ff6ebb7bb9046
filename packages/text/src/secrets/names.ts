const SECRET_WORD =
  /(^|_)(API_?KEY|KEY|TOKEN|SECRET|SECRETS|PASSWORD|PASSWD|PASS|PASSPHRASE|CREDENTIALS?|AUTH|PAT|DSN|COOKIE|MNEMONIC)(_|$)|(PASSWORD|SECRET|SSHPASS|_PWD?|CONNECTION_STRING)$|(^|_)(DATABASE|DB|REDIS|MONGO(DB)?|POSTGRES|MYSQL|WEBHOOK)_UR[LI]$/;
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|NAME|ID|SOCK|TYPE|MODE|COUNT|LIMIT|LENGTH|ENABLED|COMMAND|CMD|HELPER)$|(^|_)(PUBLIC|MAX|CACHE|SORT)_|^(OLD|ORIG(INAL)?|PREV|SAVED|CURRENT|START)_PWD$/;
const ENDS_IN_CREDENTIAL =
  /(PASSWORD|PASSWD|PASSPHRASE|SECRET|TOKEN|(API|ACCESS|SECRET|PRIVATE|ACCOUNT|MASTER|LICENSE)_?KEY|(^|_)PASS|_PWD|^_AUTH)$/;
const PAGE_TOKEN = /(NEXT|PAGE|CONTINUATION|STARTING|SYNC)_TOKEN$/;

/** Every secret name holds one of these, in some letter case. */
export const NAME_PARTS = 'key|token|secret|pass|pw|auth|credential|pat(?![a-z])|dsn|cookie|mnemonic|_ur[li]|_string';
const MENTION = new RegExp(`${NAME_PARTS}|://`, 'i');

/** The one test of whether a variable's name says that it holds a secret. */
export function isSecretName(name: string): boolean {
  const upper = name.toUpperCase();
  return SECRET_WORD.test(upper) && !ABOUT_A_SECRET.test(upper);
}

/** A quick test that spares most commands the search for named secrets. */
export function mentionsSecret(text: string): boolean {
  return MENTION.test(text);
}

/** An option, a header or a field, such as `--api-key` or `apiKey`, as a variable would be named. */
export function asVariable(name: string): string {
  return name
    .replace(/^-+/, '')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toUpperCase();
}

/** Stricter, for fields and options, where `key`, `auth` and `token_url` are everyday names. */
export function namesCredential(name: string): boolean {
  const variable = asVariable(name);
  return ENDS_IN_CREDENTIAL.test(variable) && !ABOUT_A_SECRET.test(variable) && !PAGE_TOKEN.test(variable);
}

/** Such as `CLIENT_ID` or `NEXT_PUBLIC_KEY`, which stand beside secrets and are none. */
export function isAboutSecret(name: string): boolean {
  return ABOUT_A_SECRET.test(asVariable(name));
}
