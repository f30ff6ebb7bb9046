import { write } from '../../claims.ts';
import { record } from '../../machine/step.ts';
import { redirectMismatch } from '../../platform/mismatch.ts';
import { pathsIn } from '../../programs/windows/cmdlets/providers.ts';
import { SILENCE } from '../../words/stream.ts';
import { ANY } from '../../words/word.ts';
import { runCommand } from './commands.ts';
import { evaluate } from './evaluate.ts';
import type { PowerShell } from './shell.ts';
import type { Stage } from './tree.ts';
import { type PowerShellValue, toStream } from './values.ts';

export function runPipeline(shell: PowerShell, stages: readonly Stage[]): PowerShellValue {
  let input: PowerShellValue | undefined;
  const outer = shell.pipelineStart;
  shell.pipelineStart = undefined;
  for (const { node, redirects } of stages) {
    // An expression, such as `(Get-Content a)`, is finished before the rest starts.
    if (node.type === 'command') shell.pipelineStart ??= shell.callSites()[0]?.trace.partCount;
    input = node.type === 'command' ? runCommand(shell, node, input) : evaluate(shell, node);
    // Handing a secret on is showing it, as it is for a command's arguments.
    if (node.type !== 'command' && stages.length + redirects.length > 1) shell.record([], input);
    for (const redirect of redirects) input = redirected(shell, redirect, input);
  }
  shell.pipelineStart = outer;
  return input ?? [];
}

function redirected(
  shell: PowerShell,
  { operator, target }: Stage['redirects'][number],
  output: PowerShellValue,
): PowerShellValue {
  const isOutput = /^[1*]?>/.test(operator);
  const stream = toStream(output);
  const content = isOutput ? stream : { text: ANY, taint: stream.taint };
  const paths = evaluate(shell, target);
  for (const callSite of shell.callSites(SILENCE)) {
    const claims = pathsIn(paths, callSite.trace.context, 'change', (path) =>
      write(path, { content, opensFirst: true, append: operator.endsWith('>>') }),
    );
    record([claims, redirectMismatch(paths[0]?.text ?? '', callSite)], callSite);
  }
  return isOutput ? [] : output;
}
