import { runLibrary, secret } from '../../claims.ts';
import type { Run } from './run.ts';
import { ENVIRONMENT, type Value } from './values.ts';

/** The value goes where it is not followed, so whatever it can do may happen. */
export function escapes(run: Run, value: Value): void {
  const { escaped, waiting } = run.pass;
  shows(run, value);
  for (const atom of value) {
    if (escaped.has(atom)) continue;
    escaped.add(atom);
    if (atom.kind === 'closure') waiting.add(atom);
    else if (atom.kind === 'container') escapes(run, run.read(atom.all));
    else if (atom.kind === 'unknown' && atom.from === 'lookup') run.claim(runLibrary(run.call.program));
    else if (atom.kind === 'reference' && run.dialect.table.isGuarded(atom.name)) run.doubt(shownName(atom.name));
  }
}

/** The value is printed or turned into text. */
export function shows(run: Run, value: Value): void {
  for (const atom of value) {
    if (atom.kind === 'reference' && atom.name === ENVIRONMENT) {
      run.claim(secret('show', 'the environment'));
      run.absorb({ secret: 'the environment' });
    } else if (atom.kind === 'container' && !run.pass.shown.has(atom)) {
      run.pass.shown.add(atom);
      shows(run, run.read(atom.all));
    }
  }
}

export function shownName(name: string): string {
  return name.replace(/^<\w+>\./, '');
}
