import { contextFieldNamed, fieldNamed } from './fields.ts';

const JSON_FIELDS = new Set(['context', 'files']);
/** These may be a dataset's own columns too, such as an `env` that says `staging`. */
const MAYBE_JSON = new Set(['env', 'git', 'entries', 'branches', 'inherited']);

/** A table's row as a record. Columns such as `os` and `cwd` make up its context. */
export function recordOfRow(names: readonly string[], cells: readonly string[]): { value: object } | { fault: string } {
  // Judging only the start of a command would be worse than judging none of it.
  if (cells.slice(names.length).some((cell) => cell.trim())) {
    return { fault: `has ${cells.length} cells for ${names.length} columns; quote a cell that holds the separator` };
  }
  const fields: [string, unknown][] = [];
  const context: Record<string, unknown> = {};
  for (const [column, name] of names.entries()) {
    const cell = cells[column]?.trim();
    if (!cell || !name) continue;
    const field = fieldNamed(name) ?? name;
    const contextField = contextFieldNamed(name);
    if (contextField) context[contextField] = cell;
    else if (!JSON_FIELDS.has(field) && !(MAYBE_JSON.has(field) && cell.startsWith('{'))) fields.push([name, cell]);
    else {
      try {
        if (field === 'context') Object.assign(context, { ...JSON.parse(cell) });
        else fields.push([field, JSON.parse(cell)]);
      } catch {
        return { fault: `${field}: must be a JSON object` };
      }
    }
  }
  if (Object.keys(context).length > 0) fields.push(['context', context]);
  return { value: Object.fromEntries(fields) };
}
