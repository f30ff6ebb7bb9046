import { type Claims, changeData, changeRemote, unknown } from '../claims.ts';
import { ANY, type Word } from './word.ts';

// A task that cannot be read is the project's code, unless its name says that it reaches further.

const ORDINARY = /^(tests?|lint|check|build|compile|assemble|fmt|format|typecheck|bench|coverage|e2e|verify)$/;
const FAR_REACHING = new RegExp(
  `^(${[
    '(un|re|alt)?(deploy|publish|install)|release|ship|upload|push|promote|rollout|rollback|provision|apply|prod|production',
    'destroy|teardown|drop|dropdb|reset|resetdb|wipe|purge|nuke|prune|truncate|flush|delete|migrate|seed|restore|repl',
  ].join('|')})$`,
);
/** As in `release:notes` and `deploy-dry-run`. */
const ONLY_PREPARES = /^(dry|dryrun|check|lint|validate|verify|status|diff|plan|notes|changelog|build|local|help)$/;
const DATABASE = /^(db|database|schema|tables?|data)$/;
const EMPTIES = /^(drop|reset|wipe|purge|nuke|truncate|flush|delete|destroy|fresh|clear|recreate)$/;

/** What a task's name gives away: a plain deed, a doubt, or nothing. */
export function taskNameClaims(name: Word): Claims {
  if (name.text.includes(ANY)) return unknown('operand', name);
  if (isOrdinaryTask(name.text)) return undefined;
  return deedNamedBy(name) || (wordsIn(name.text).some((word) => FAR_REACHING.test(word)) && unknown('operand', name));
}

/** The same for a script's file name, where only a deed that comes first counts: `deploy.sh`, not `fix_deploy.py`. */
export function scriptNameClaims(name: Word): Claims {
  const [first = ''] = wordsIn(name.text);
  const isScript = /\.(sh|bash|py|rb|[cm]?[jt]s)$|^[\w-]+$/.test(name.text);
  return isScript && (FAR_REACHING.test(first) || DATABASE.test(first)) && deedNamedBy(name);
}

/** Such as `test:migrations` or `build-release`. `build-and-deploy` is not. */
export function isOrdinaryTask(name: string): boolean {
  const words = wordsIn(name);
  return ORDINARY.test(words[0] ?? '') && !words.some((word) => /^(and|deploy|publish|push|upload)$/.test(word));
}

function deedNamedBy(name: Word): Claims {
  const words = wordsIn(name.text);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  if (has(/^(drop|reset)db$/) || (has(DATABASE) && has(EMPTIES))) return changeData('drop', name);
  if (words.slice(1).some((word) => ONLY_PREPARES.test(word))) return undefined;
  if (has(/^(undeploy|unpublish|destroy)$/)) return changeRemote('delete', name);
  if (has(/^(re)?deploy$/)) return changeRemote('deploy', name);
  // Elsewhere in a name, as in `bundleRelease`, it is a kind of build.
  return (
    (has(/^publish$/) || words[0] === 'release' || name.text.endsWith(':release')) && changeRemote('publish', name)
  );
}

function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}
