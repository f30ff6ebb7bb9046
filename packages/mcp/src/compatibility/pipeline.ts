import { posix, win32 } from 'node:path';
import { type Command, invalidInput } from '@shellgate/protocol';

const REDIRECTIONS = ['<', '>', '>>'];
const REFUSED = [';', '&&', '||'];

/** Reads an array as mcp-shell-server does. `programs` holds the first word of each stage, as it was written. */
export function commandFrom(given: Command): { command: Command; programs: string[] } {
  if (typeof given === 'string') return { command: given, programs: [] };
  if (given.length === 0) throw invalidInput('command', 'is empty');
  const refused = given.find((word) => REFUSED.includes(word));
  if (refused) throw invalidInput('command', `Unexpected shell operator: ${refused}. Send one command at a time`);

  const stages: string[][] = [[]];
  for (const word of given) word === '|' ? stages.push([]) : stages.at(-1)?.push(word);
  const programs = stages.map(([program]) => {
    if (!program || REDIRECTIONS.includes(program))
      throw invalidInput('command', 'each stage must start with a program');
    return program;
  });
  const needsShell = stages.length > 1 || given.some((word) => REDIRECTIONS.includes(word));
  return { command: needsShell ? stages.map(stageText).join(' | ') : given, programs };
}

/** Every word but an operator is quoted, so the shell expands nothing. */
function stageText(words: readonly string[]): string {
  const written = words.map((word, index) => {
    if (!REDIRECTIONS.includes(word)) return `'${word.replaceAll("'", `'\\''`)}'`;
    assertContained(word, words[index + 1]);
    return word;
  });
  return written.join(' ');
}

function assertContained(operator: string, target: string | undefined): void {
  if (!target || REDIRECTIONS.includes(target)) throw invalidInput('command', `${operator} needs a file after it`);
  if (posix.isAbsolute(target) || win32.isAbsolute(target) || target.split(/[/\\]/).includes('..')) {
    throw invalidInput('command', `the file after ${operator} must be a relative path inside the directory`);
  }
}
