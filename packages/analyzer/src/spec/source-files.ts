import { type Claim, type Claims, create, emptiesByMistake, inspect, passes, write } from '../claims.ts';
import { isSource } from '../paths/file-kinds.ts';
import { join } from '../paths/path.ts';
import { type Stream, UNKNOWN_TEXT } from '../words/stream.ts';
import { hasUnknown, type Word, withText } from '../words/word.ts';

const NOT_A_SHELL_SCRIPT = /[^/]\.(?!(ba|z)?sh$)\w+$/;

/** An edit leaves source code the project's own. A shell script is judged by its text, so that text must be replaced. */
export function rewrite(path: Word, content: Stream = UNKNOWN_TEXT, append = false): Claim {
  const isPlainEdit = hasUnknown(content.text) && !content.taint && NOT_A_SHELL_SCRIPT.test(path.text);
  return write(path, isPlainEdit ? { edits: append } : { content, append });
}

/** A check shows nothing of a file but the lines that it finds wrong, which matters when that file is a secret. */
export function checksSyntax(file: Word): Claims {
  return [inspect(file), passes([file])];
}

/** Byte code is kept beside a source file, or inside a folder of them. */
export function compilesPython(path: Word): Claims {
  const folder = path.text.replace(/[^/]*\.py$/, '') || '.';
  return [checksSyntax(path), create(withText(path, join(folder, '__pycache__')), { folder: 'any' })];
}

/** An archive or a program is given a source file's name only when its own was left out. */
export function binaryOverSource(output: Word): Claims {
  return isSource(output.text) && !/\.([cm]?js|html|sh)$/.test(output.text) && emptiesByMistake(output, 'build-output');
}
