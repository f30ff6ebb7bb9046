/** What a host has its shell run for one command. */
export interface ShellLine {
  /** Loads the user's aliases, functions and variables. */
  readonly preamble: string;
  readonly command: string;
  /** Where Claude Code looks for the folder of its next command. */
  readonly folderFile?: string;
}

const EVAL = ' && eval ';
const PIECE = /'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\(.)|([\w@%+=:,./-]+)/sy;

/** Claude Code's line is `PREAMBLE && eval WORD < /dev/null && pwd -P >| FILE`. Any other of its lines gives nothing. */
export function readShellLine(host: string, line: string): ShellLine | undefined {
  if (host !== 'claude') return { preamble: 'true', command: line };
  for (let at = line.indexOf(EVAL); at >= 0; at = line.indexOf(EVAL, at + 1)) {
    const [command, rest] = firstWord(line.slice(at + EVAL.length));
    const target = /^(?: \\?< \/dev\/null)? && pwd -P >\| (.+)$/.exec(rest)?.[1];
    const [folderFile, beyond] = firstWord(target ?? '');
    if (folderFile && !beyond) return { preamble: line.slice(0, at), command, folderFile };
  }
  return undefined;
}

function firstWord(text: string): [word: string, rest: string] {
  let [word, end] = ['', 0];
  PIECE.lastIndex = 0;
  for (let piece = PIECE.exec(text); piece; piece = PIECE.exec(text)) {
    const [, single, double, escaped, plain] = piece;
    word += single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? plain;
    end = PIECE.lastIndex;
  }
  return [word, text.slice(end)];
}
