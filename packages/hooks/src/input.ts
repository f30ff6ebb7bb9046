import { invalidInput } from '@shellgate/protocol/plain';

/** A JSON object from a host. Hosts keep adding fields, so only those that are used are checked. */
export type Fields = Readonly<Record<string, unknown>>;

/** An object, given as itself or as JSON text. */
export function fieldsOf(given: unknown, name: string): Fields {
  let value = given;
  try {
    if (typeof given === 'string') value = JSON.parse(given);
  } catch {
    // The parser's message would quote the text, which may hold a secret.
    throw invalidInput(name, 'is not valid JSON');
  }
  return objectOf(value, name);
}

export function objectOf(value: unknown, name: string): Fields {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw invalidInput(name, 'must be an object');
  return value as Fields;
}

export function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value !== 'string') throw invalidInput(name, 'must be a string');
  return value;
}

export function optionalText(fields: Fields, name: string): string | undefined {
  return (fields[name] ?? '') === '' ? undefined : text(fields, name);
}

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
