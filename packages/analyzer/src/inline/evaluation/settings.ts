// A project's settings are a library's object, so only a name tells that one is a secret.

/** Narrower than for variables, since constants such as `EOS_TOKEN` are no secret. */
const SECRET_CONSTANT =
  /^([A-Z\d]+_)*((API|SECRET|ACCESS|PRIVATE)_KEY|(ACCESS|API|AUTH|BOT)_TOKEN|[A-Z]+_(PASSWORD|SECRET)|DATABASE_UR[LI])$/;
const SECRET_FIELD = /((api|secret|secret_?access)_?key|(client|jwt|session|webhook)_?secret)$/i;
const NAMES_A_FUNCTION =
  /^_?(get|set|has|is|with|load|read|check|create|generate|hash|mask|parse|require|resolve|validate|verify)[_A-Z]/;

/** As in `settings.SECRET_KEY` and `config.openaiApiKey`. A capital letter starts a class's name. */
export function isSecretSetting(name: string): boolean {
  const isField = SECRET_FIELD.test(name) && /^[a-z]/.test(name) && !NAMES_A_FUNCTION.test(name);
  return isField || isSecretEntry(name);
}

/** As in `app.config['SECRET_KEY']`. */
export function isSecretEntry(name: string): boolean {
  return SECRET_CONSTANT.test(name);
}
