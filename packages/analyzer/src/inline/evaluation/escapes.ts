import { runLibrary, secret } from '../../claims.ts';
import { store } from './containers.ts';
import type { InlineRun } from './run.ts';
import { type Atom, DATA, ENVIRONMENT, type Reference, type Value } from './values.ts';

/** Many libraries evaluate the text that they are given. */
const CODE_FOR_A_LIBRARY = /__import__\s*\(|!!python\/object\/(apply|new)/;

/** The value goes where it is not followed, so whatever it can do may happen. */
export function escapes(run: InlineRun, value: Value): void {
  if (value.every(isInert)) return;
  const { escaped, waiting } = run.pass;
  shows(run, value);
  for (const atom of value) {
    if (escaped.has(atom)) continue;
    escaped.add(atom);
    if (atom.kind === 'closure') waiting.add(atom);
    else if (atom.kind === 'container') escapes(run, run.read(atom.all));
    else if (atom.kind === 'reference') referenceEscapes(run, atom);
    else if (!isInert(atom)) {
      if (atom.kind === 'text') run.doubt(atom.text);
      else run.claim(runLibrary(run.call.program));
    }
  }
}

function isInert(atom: Atom): boolean {
  if (atom.kind === 'text') return !CODE_FOR_A_LIBRARY.test(atom.text);
  return atom.kind === 'plain' || (atom.kind === 'unknown' && atom.from !== 'lookup');
}

function referenceEscapes(run: InlineRun, { name, subject }: Reference): void {
  if (run.dialect.table.isGuarded(name)) run.doubt(shownName(name));
  if (subject?.kind !== 'container') return;
  store(run, subject, undefined, DATA);
  escapes(run, [subject]);
}

/** The value is printed or turned into text. */
export function shows(run: InlineRun, value: Value): void {
  for (const atom of value) {
    if (atom.kind === 'reference' && (atom.name === ENVIRONMENT || atom.name === 'process')) {
      if (run.role.isSkimmed) continue;
      run.claim(secret('show', 'the environment'));
      run.absorb({ secret: 'the environment' });
    } else if (atom.kind === 'reference' && atom.subject?.kind === 'text') {
      // Whoever is handed an open file may fill it.
      run.pass.emptied.delete(atom.subject.text);
    } else if (atom.kind === 'container' && !run.pass.shown.has(atom)) {
      run.pass.shown.add(atom);
      shows(run, run.read(atom.all));
    }
  }
}

export function shownName(name: string): string {
  return name.startsWith('<') ? name.slice(name.indexOf('.') + 1) : name;
}
