import { type Claims, secret } from '../../claims.ts';
import type { Call } from '../../spec/spec.ts';
import { ANY } from '../../words/word.ts';
import type { InlineRun } from './run.ts';
import { type Atom, DATA, ENVIRONMENT, secretsIn, type Value } from './values.ts';

// Code in a command that reads a secret is taken to show it. A project's own program needs its keys to work, so there a
// secret is followed to where it is printed, saved, or put in an address or a command.

export function readSecret(run: InlineRun, name: string | undefined): Value {
  if (name === undefined) return [];
  if (run.role.isSkimmed) return [{ kind: 'text', text: ANY, secret: name }];
  run.claim(secret('show', name));
  return [];
}

export function reveals(run: InlineRun, value: Value): void {
  if (run.role.isSkimmed) run.claim(secretsWithin(run, value, new Set()).map((name) => secret('show', name)));
}

/** What a function that is not followed makes of a secret still holds it. */
export function madeFrom(run: InlineRun, value: Value): Value {
  const name = run.role.isSkimmed ? secretsWithin(run, value, new Set())[0] : undefined;
  return name === undefined ? DATA : [...DATA, ...readSecret(run, name)];
}

function secretsWithin(run: InlineRun, value: Value, seen: Set<Atom>): string[] {
  return value.flatMap((atom) => {
    if (atom.kind === 'reference' && atom.name === ENVIRONMENT) return 'the environment';
    if (atom.kind !== 'container') return secretsIn([atom]);
    // An object that keeps a key among its fields is not printed with them.
    const isOpen = !seen.has(atom) && (atom.shape !== 'object' || run.dialect.entriesAreMembers);
    return isOpen ? secretsWithin(run, run.read(atom.all), seen.add(atom)) : [];
  });
}

const IMPORTS_SETTINGS =
  /\bfrom \S*\b(?:config|settings|conf) import (\w+)|\bimport (?:\S*\.)?(config|settings|(?:create_)?app)\b/;

/** Printing the whole of a project's settings object prints what it took from `.env`. */
export function dumpsSettings(source: string, call: Call): Claims {
  const name = IMPORTS_SETTINGS.exec(source)?.slice(1).find(Boolean);
  if (name === undefined || call.typeOf('.env') !== 'file') return undefined;
  const object = String.raw`${name}(\(\))?`;
  const whole = String.raw`print\((vars\(${object}\)|${object}(\)|\.(model_dump\w*\(\)|dict\(\)|json\(\)|(__dict__|config|DATABASES)\))))`;
  return new RegExp(whole).test(source) && secret('show', "the project's settings");
}
