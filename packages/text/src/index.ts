export { createRedactor, REDACTED, type Redactor, redactAfter, shortenSafely } from './redactor.ts';
export { secretsInArguments } from './secrets/arguments.ts';
export { isSecretName, mentionsSecret } from './secrets/names.ts';
export { looksRandom } from './secrets/ordinary.ts';
export { type Secret, secretsInCode, secretsInFile, secretsOfValue, secretsOfVariable } from './secrets/settings.ts';
export { issuedSecretsIn } from './secrets/shapes.ts';
export { visible, visibleLine } from './visible.ts';
