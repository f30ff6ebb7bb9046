import { concealed, invalid, secret } from '../../claims.ts';
import { locate } from '../../machine/locate.ts';
import type { ShellReader } from '../../machine/trace.ts';
import { parentOf } from '../../paths/path.ts';
import { UNKNOWN_TEXT } from '../../words/stream.ts';
import { taintOf } from '../../words/taint.ts';
import { callBlock } from './blocks.ts';
import { evaluate } from './evaluate.ts';
import { parseBlock } from './parse-statements.ts';
import { PowerShellScanner, Unreadable } from './scanner.ts';
import { PowerShell } from './shell.ts';
import type { Block } from './tree.ts';
import { fromStream, toStream } from './values.ts';

/** Reads Windows PowerShell 5.1 and PowerShell 7. */
export const readPowerShell: ShellReader = (source, callSite, [path, ...args]) => {
  const shell = new PowerShell(callSite);
  const script = parse(source, shell);
  if (!script) return UNKNOWN_TEXT;
  if (path) shell.assign('psscriptroot', [{ text: parentOf(locate(path.text, callSite)), kind: 'data' }]);
  const input = fromStream(callSite.stdin, 'data');
  const given = args.map((word) => ({ parameter: /^-(\w+)$/.exec(word.text)?.[1], source: word.text, value: [word] }));
  const output =
    script.parameters.length > 0 || path
      ? callBlock(shell, script, given, input)
      : shell.withVariables({ input }, () => evaluate(shell, script.body));
  // A value that nothing takes is printed.
  const shown = taintOf(output)?.secret;
  if (shown?.startsWith('$')) shell.record(secret('show', shown));
  // The rest may be run at any time, from any folder, and with any arguments.
  for (const block of shell.unrun) {
    shell.state.forget();
    if (shell.hasMoved) shell.goBack();
    callBlock(shell, block, undefined, fromStream(UNKNOWN_TEXT, undefined));
  }
  return toStream(output);
};

function parse(source: string, shell: PowerShell): Block | undefined {
  try {
    return parseBlock(new PowerShellScanner(source.replace(/^\uFEFF/, ' ')));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const isMistake = error.isMistake && shell.origin.depth === 0;
    shell.record(
      isMistake
        ? invalid('syntax', error.message)
        : concealed('blind-spot', `text that does not parse (${error.message})`),
    );
    return undefined;
  }
}
