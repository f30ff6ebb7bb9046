// Tells a secret from the values that nobody would want hidden.

const EVERYDAY =
  /^(?:true|false|yes|off|null|nil|none|undefined|localhost|test|dummy|fake|invalid|[\d.:]{0,5}|\d+(?:\.\d+){3}(?::\d+)?)$/i;
const PLACEHOLDER = /^(?:[*.…_-]+|[xX]{3,5}|<[\w .-]*>|%\w+%|%\(\w+\)s|\{\{.*\}\}|\{\w*\}|\$\d)$|\[REDACTED/;
const REFERENCE = /^(?:\$[({]|`|\$env:|op:\/\/|(?:process\.env|os\.environ|self|this)\.)|^\$[A-Z_][A-Z\d_]*$/;
const PATH_OR_VARIABLE = /^(?:~|\.{1,2})?\/|^[\w/-]+\/[\w-]+\.[a-z]{2,4}$|^\$|^--?[a-z][a-z-]*$/;
const COMMON =
  /^(?:password|passwd|secret|changeme|change[-_]me|example|default|development|production|staging|testing|postgres|postgresql|mongodb|mariadb|rabbitmq|minioadmin|elastic|docker|enabled|disabled|required|optional|public|private|string|bearer|github|google|missing|redacted|placeholder)$/i;

const SPELLED = /^(?:[A-Z]+|[A-Z]?[a-z]+|[a-z]{2,}(?:[A-Z][a-z]{2,})+|(?:[A-Z][a-z]{2,})+)$/;
const UNSPOKEN = /[b-df-hj-np-tv-xz]{6}|[a-z]{17}|[A-Z]{17}|q[b-df-hjkm-pv-z]/;
const NUMBER_OR_SHORT = /^(?:\d{1,5}|20\d{6}|.{0,3})$/;

/** A flag, a small number, a path, or something that only stands for a value. */
export function isNoSecret(value: string): boolean {
  if (value.length < 3 || EVERYDAY.test(value) || PLACEHOLDER.test(value) || REFERENCE.test(value)) return true;
  return PATH_OR_VARIABLE.test(value) && !looksRandom(value);
}

/** A default password that is also an everyday word. */
export function isCommon(value: string): boolean {
  return COMMON.test(value);
}

/** Made of words and small numbers, as programs, options and most paths are. */
export function isPlain(text: string): boolean {
  return wordsOf(text).every(isPlainWord);
}

/** Neither plain nor a name with a number in it, such as `Uint8Array` or `python3`. */
export function looksRandom(text: string): boolean {
  return !wordsOf(text).every((word) => {
    const around = word.split(/\d{1,4}/);
    const isName = around.length === 2 && around[0] !== '' && around.every((part) => part === '' || isSpelled(part));
    return isName || isPlainWord(word);
  });
}

function wordsOf(text: string): string[] {
  return text.match(/[A-Za-z\d]+/g) ?? [];
}

function isPlainWord(word: string): boolean {
  return NUMBER_OR_SHORT.test(word) || isSpelled(word);
}

function isSpelled(word: string): boolean {
  return word.length <= 64 && SPELLED.test(word) && !UNSPOKEN.test(word);
}
