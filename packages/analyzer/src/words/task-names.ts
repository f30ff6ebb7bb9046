// A task that cannot be read is the project's code, unless its name says that it reaches further.

const ORDINARY = /^(tests?|lint|check|build|compile|assemble|fmt|format|typecheck|bench|coverage|e2e|verify)$/;
const FAR_REACHING = new RegExp(
  `^(${[
    '(un|re|alt)?(deploy|publish|install)|release|ship|upload|push|promote|rollout|rollback|provision|apply|prod|production',
    'destroy|teardown|drop|dropdb|reset|resetdb|wipe|purge|nuke|prune|truncate|flush|delete|migrate|seed|restore|repl',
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

export function reachesFar(name: string): boolean {
  return !isOrdinaryTask(name) && wordsIn(name).some((word) => FAR_REACHING.test(word));
}
