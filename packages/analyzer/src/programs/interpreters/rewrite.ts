import { type Claim, write } from '../../claims.ts';
import { type Stream, UNKNOWN_TEXT } from '../../words/stream.ts';
import { ANY, type Word } from '../../words/word.ts';

const NOT_A_SHELL_SCRIPT = /[^/]\.(?!(ba|z)?sh$)\w+$/;

/** An edit leaves source code the project's own. A shell script is judged by its text, so that text must be replaced. */
export function rewrite(path: Word, content: Stream = UNKNOWN_TEXT, append = false): Claim {
  const isPlainEdit = content.text.includes(ANY) && !content.taint && NOT_A_SHELL_SCRIPT.test(path.text);
  return write(path, isPlainEdit ? undefined : { content, append });
}
