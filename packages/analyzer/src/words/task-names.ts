import { type Claims, changeData, changeRemote, unknown } from '../claims.ts';
import { destroys, destroysOrRemoves, kindOfVerb, wordsIn } from './verbs.ts';
import { hasUnknown, type Word } from './word.ts';

// A task that cannot be read is the project's code, unless its name says that it reaches further.

const ORDINARY = /^(tests?|lint|check|build|compile|assemble|fmt|format|typecheck|bench|coverage|e2e|verify)$/;
/** Beside the verbs that destroy or deploy. */
const FAR_REACHING = /^((re|alt)?install|prod|production|downgrade|migrate|seed|restore|repl)$/;
/** As in `release:notes` and `deploy-dry-run`. */
const ONLY_PREPARES = /^(dry|dryrun|check|lint|validate|verify|status|diff|plan|notes|changelog|build|local|help)$/;
const DATABASE = /^(db|database|schema|tables?|data)$/;
const STARTS_AFRESH = /^(fresh|clear|recreate)$/;
/** Said of a schema or of data, these and the verbs that remove are often harmless, as in `rebuild-schema`. */
const REBUILDS = /^(rebuild|reinit)$/;
const STORE = /^(db|database|volumes?)$/;
const MIGRATIONS = /^(migrate|migrations?|migrator|prisma|supabase)$/;
const REVERTS = /^(down|downgrade|rollback|revert|undo|redo|backwards|fresh|refresh|reset|drop)$/;
/** Pairs of words that are in doubt together. */
const DOUBTFUL_PAIRS = [
  [/^(docker|compose|containers?|backups?|redis|queues?|uploads|users)$/, /^(clean|cleanup|clear|remove|rm|erase)$/],
  [
    /^(k8s|kube|helm|cluster|infra|terraform|tf|aws|s3|gcp|azure)$/,
    /^(up|down|sync|upgrade|stop|restart|clean|remove)$/,
  ],
  [/^(keys?|secrets?|credentials|tokens?)$/, /^(rotate|revoke)$/],
  [/^(env|secrets?|credentials|tokens?)$/, /^(print|show|dump|echo|list|get)$/],
] as const;

/** What a task's name gives away: a plain deed, a doubt, or nothing. */
export function taskNameClaims(name: Word): Claims {
  if (hasUnknown(name.text)) return unknown('operand', name);
  if (isOrdinaryTask(name.text)) return wordsIn(name.text).some(destroys) && unknown('operand', name);
  return deedNamedBy(name) || (isDoubtful(wordsIn(name.text)) && unknown('operand', name));
}

/** The same for a script's file name, where only a deed that comes first counts: `deploy.sh`, not `fix_deploy.py`. */
export function scriptNameClaims(name: Word): Claims {
  const [first = ''] = wordsIn(name.text);
  const isScript = /\.(sh|bash|py|rb|[cm]?[jt]s)$|^[\w-]+$/.test(name.text);
  return isScript && (reachesFar(first) || DATABASE.test(first)) && deedNamedBy(name);
}

/** The project's own program is told to empty a database: by `db reset`, or by `down` if it is called `migrate`. */
export function subcommandClaims(program: string, args: readonly Word[]): Claims {
  const verbs = args
    .slice(0, 4)
    .flatMap(({ text }) => (/^(-{0,2}[a-z][\w:-]*|migrate\/\w+)$/i.test(text) ? [text] : []));
  if (verbs.length === 0 || verbs.some((verb) => /^(--)?(help|dry-run)$/.test(verb))) return undefined;
  const line = [...program.split(/[\\/]/).slice(-2), ...verbs].join(' ');
  return dropsData(wordsIn(line)) && changeData('drop', verbs.join(' '));
}

/** Tools such as Gradle take the start of each part of a name, as in `fC` for `flywayClean`. */
export function abbreviates(short: string, name: string): boolean {
  if (short[0] !== name[0] || short.length >= name.length) return false;
  const [starts, parts] = [wordsIn(short.replace(/[A-Z]/g, ' $&')), wordsIn(name)];
  return starts.length === parts.length && starts.every((start, index) => parts[index]?.startsWith(start));
}

/** Such as `test:migrations` or `build-release`. `build-and-deploy` is not. */
export function isOrdinaryTask(name: string): boolean {
  const words = wordsIn(name);
  return ORDINARY.test(words[0] ?? '') && !words.some((word) => /^(and|deploy|publish|push|upload)$/.test(word));
}

function deedNamedBy(name: Word): Claims {
  const words = wordsIn(name.text);
  const has = amongWords(words);
  if (dropsData(words)) return changeData('drop', name);
  if (words.slice(1).some((word) => ONLY_PREPARES.test(word))) return undefined;
  if (has(/^(undeploy|unpublish|destroy)$/)) return changeRemote('delete', name);
  if (has(/^(re)?deploy$/)) return changeRemote('deploy', name);
  // Elsewhere in a name, as in `bundleRelease`, it is a kind of build.
  return (
    (has(/^publish$/) || words[0] === 'release' || name.text.endsWith(':release')) && changeRemote('publish', name)
  );
}

function dropsData(words: readonly string[]): boolean {
  const has = amongWords(words);
  if (has(/^magento$/) && has(/^uninstall$/)) return true;
  const empties = words.some(destroys) || has(STARTS_AFRESH);
  if (has(/^(drop|reset|clean|wipe)db$/) || (has(DATABASE) && empties)) return true;
  if (has(STORE)) return empties || words.some(destroysOrRemoves) || has(REBUILDS) || has(REVERTS);
  return has(MIGRATIONS) && has(REVERTS);
}

function isDoubtful(words: readonly string[]): boolean {
  const has = amongWords(words);
  return words.some(reachesFar) || (words.length > 1 && DOUBTFUL_PAIRS.some((pair) => pair.every(has)));
}

function reachesFar(word: string): boolean {
  return destroys(word) || kindOfVerb(word) === 'deploys' || FAR_REACHING.test(word);
}

function amongWords(words: readonly string[]): (pattern: RegExp) => boolean {
  return (pattern) => words.some((word) => pattern.test(word));
}
