import { invoke } from '../../machine/step.ts';
import type { GivenArgument } from '../../programs/windows/cmdlets/binding.ts';
import { wildcards } from '../../programs/windows/patterns.ts';
import { ANY, type Word } from '../../words/word.ts';
import { pipeThrough } from './blocks.ts';
import type { PowerShell } from './shell.ts';
import { fromStream, oneOf, type PowerShellObject, type PowerShellValue, toStream } from './values.ts';

/** Starts a program or a script. */
export function runNative(
  shell: PowerShell,
  name: PowerShellObject,
  args: readonly GivenArgument[],
  input: PowerShellValue | undefined,
): PowerShellValue {
  const given: PowerShellValue = args.flatMap(({ value }) => value ?? []);
  const { span } = shell;
  for (const { block } of given) if (block) pipeThrough(shell, block, input ?? []);
  shell.span = span;
  const words = [inHome(name, shell), ...nativeWords(args, shell)];
  const run = (): PowerShellValue[] =>
    shell.callSites(input && toStream(input)).map((callSite) => fromStream(invoke(words, callSite), 'data'));
  const outputs = /\.ps1$/i.test(name.text) ? shell.sharing(run) : run();
  return oneOf(outputs);
}

/** The arguments as a program gets them. */
export function nativeWords(args: readonly GivenArgument[], shell: PowerShell): Word[] {
  return args.flatMap(({ parameter, source, value }): Word[] => {
    const prefix = parameter === undefined ? '' : `-${parameter}${value ? ':' : ''}`;
    if (!value) return [{ text: prefix, source }];
    const isBare = !/^[$(@'"\u2018-\u201E]/.test(source);
    // `a,b` stays one argument.
    const items =
      isBare && value.length > 1 && !/\s/.test(source)
        ? [{ ...value.find(({ taint }) => taint), text: value.map(({ text }) => text).join(',') }]
        : value;
    return items.map((item) => {
      const { text, taint, maybeEmpty } = isBare ? inHome(item, shell) : item;
      const isQuoted = /['"\u2018-\u201E]/.test(source);
      return {
        text: prefix + (isQuoted ? text : wildcards(text)),
        source,
        taint,
        maybeEmpty,
        splits: !isBare && !isQuoted && text === ANY,
      };
    });
  });
}

function inHome(word: Word, shell: PowerShell): Word {
  return /^~([\\/]|$)/.test(word.text) ? { ...word, text: shell.origin.trace.context.home + word.text.slice(1) } : word;
}
