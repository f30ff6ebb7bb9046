import {
  ANY,
  type Call,
  type Claims,
  mayRun,
  type Options,
  passes,
  runProject,
  type Spec,
  unknown,
  type Word,
} from '../../../spec/index.ts';
import { does, runTargets } from './project.ts';

// A task that cannot be read is the project's code, unless its name says that it reaches further.

const ORDINARY = /^(tests?|lint|check|build|compile|assemble|fmt|format|typecheck|bench|coverage|e2e|verify)$/;
const FAR_REACHING = new RegExp(
  `^(${[
    '(un|re)?(deploy|publish|install)|release|ship|upload|push|promote|rollout|rollback|provision|apply|prod|production',
    'destroy|teardown|drop|dropdb|reset|resetdb|wipe|purge|nuke|prune|truncate|flush|delete|migrate|seed|restore',
  ].join('|')})$`,
);

function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** Such as `test:migrations` or `build-release`. `build-and-deploy` is not. */
export function isOrdinaryTask(name: string): boolean {
  const words = wordsIn(name);
  return ORDINARY.test(words[0] ?? '') && !words.some((word) => /^(and|deploy|publish|push|upload)$/.test(word));
}

export function doubtTask(name: Word): Claims {
  const reachesFar = !isOrdinaryTask(name.text) && wordsIn(name.text).some((word) => FAR_REACHING.test(word));
  return (reachesFar || name.text.includes(ANY)) && unknown('operand', name);
}

/** Runs a task whose text is not known. One that is not plainly a check may run its arguments. */
export function runTask(name: Word, args: readonly Word[], call: Call): Claims {
  return [runProject(call.name), doubtTask(name), isOrdinaryTask(name.text) ? passes(args) : mayRun(args)];
}

/** Every operand is a task. */
export function runsTasks(options: Options = {}): Spec {
  return does((tasks, call) => [runTargets(tasks, call), tasks.map(doubtTask)], options);
}
