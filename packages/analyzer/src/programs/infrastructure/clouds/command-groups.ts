import { type Act, setOf } from '../../../spec/index.ts';
import { kindOfVerb, wordsIn } from '../../../words/verbs.ts';
import { changesService, mayQuery } from '../remote.ts';

// gcloud, az and doctl put a verb after groups of any depth, and then the names of resources. Only after a listed
// group is `list` certainly the verb, and its answer known to hold no secret.

/** A pattern for any of these groups, whose levels are joined by dots: `sql.instances`, or `sql.{instances,users}`. */
export function groups(paths: string): string {
  const patterns = [...setOf(paths)].map((path) =>
    path.replaceAll('.', ' ').replaceAll(',', '|').replaceAll('{', '(?:').replaceAll('}', ')'),
  );
  return `(?:${patterns.join('|')})`;
}

/** Any groups at all, for the patterns that raise an outcome. */
export const ANY_GROUPS = '(?:[a-z][a-z0-9-]* ){1,6}';

/** A command that is not listed changes its service, unless a reading verb comes before any other: then it is unknown. */
export function unlisted(readingVerb: RegExp): Act {
  return (target, call, words) => {
    // `run` is a group only at the start.
    const verb = words
      .slice(1)
      .find(({ text }) => readingVerb.test(text) || text === 'run' || kindOfVerb(wordsIn(text)[0] ?? ''));
    return (verb && readingVerb.test(verb.text) ? mayQuery : changesService)(target, call, words);
  };
}
