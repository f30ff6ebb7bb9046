import { type Call, hasUnknown, hasWildcard, startsWithToken, type Word } from '../../../spec/index.ts';

const REVISION = /^(-|@|\w*HEAD|main|master|trunk|develop|dev|staging|production|next|stable|[\da-f]{7,40})$|[~^]|@\{/;
const VERSION = /(^|[-/v@])\d+\.(\d+|x)[\w.+-]*$/;
const PATH_SHAPE = /^[./:~]|\/$|\/\.|[*?[\\]|\.[a-z]\w{0,9}$/i;
const BRANCH_PREFIX =
  /^(origin|upstream|refs|feat|feature|fix|bugfix|hotfix|chore|refactor|perf|release|revert|wip|pr|issue|dependabot|renovate|claude|codex|cursor|copilot)[-/]|^gh-pages$|-branch$/;
/** A ticket's number, or a last name of so many words that it reads as a task. */
const TASK_NAME = /(^|\/)([A-Z]+-\d|\d{2,}-[a-z])[^/]*$|\w(-\w+){3}$/;

/** What a lone operand of `checkout` names. With no Facts, a name that a folder might well have is `either`. */
export function revisionOrPath(word: Word, call: Call): 'revision' | 'path' | 'either' {
  const { text } = word;
  if (startsWithToken(text)) return 'revision';
  if (hasUnknown(text)) return 'either';
  if (hasWildcard(text) || /^:|[*?[\\]/.test(text)) return 'path';
  const type = call.typeOf(word);
  if (type !== undefined) return type === 'missing' ? 'revision' : 'path';
  if (PATH_SHAPE.test(text) && (/^[./]/.test(text) || !VERSION.test(text))) return 'path';
  if (REVISION.test(text) || VERSION.test(text)) return 'revision';
  return BRANCH_PREFIX.test(text) || TASK_NAME.test(text) ? 'revision' : 'either';
}
