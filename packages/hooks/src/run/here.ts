import { bindingOf, executionOn } from '@shellgate/gate/internal';
import { ExecuteRequest, parseInput } from '@shellgate/protocol';
import { invalidInput } from '@shellgate/protocol/plain';
import { askElsewhere } from '../approvers.ts';
import { Gates } from '../gates.ts';
import { projectOf } from '../project.ts';
import { ownStateFolder } from '../resident/address.ts';
import { judge, reasonOf } from '../verdict.ts';
import { type AllowedCommand, runBound } from './run.ts';

const CALLER = 'run';

export type LocalRunOutcome =
  { readonly exitCode: number } | { readonly colour: 'YELLOW' | 'RED'; readonly reason: string };

/** Judges a command in this process and folder, and runs it as `/execute` would. */
export async function runHere(
  given: Pick<ExecuteRequest, 'command' | 'intent' | 'stdin'> & { readonly needs?: unknown },
  terminal: Pick<AllowedCommand, 'stdout' | 'stderr' | 'signal'>,
): Promise<LocalRunOutcome> {
  const origin = { variables: process.env, folder: process.cwd() };
  const project = projectOf({ cwd: origin.folder, projectFolders: [] }, origin.variables);
  if (project.workspaces.length === 0)
    throw invalidInput(project.folder, "cannot be a workspace. Run the command in a project's folder");
  const request = parseInput(ExecuteRequest, { ...given, context: { cwd: origin.folder } });
  const gates = new Gates(ownStateFolder());
  const work = gates.use(project, origin, async (gate): Promise<LocalRunOutcome> => {
    const { shell } = gate.resources.judging().evaluator.platform;
    const options = executionOn(await gate.resources.runner());
    const assessment = await judge(gate, CALLER, request, { kind: 'shell', shells: [shell] }, options);
    const { verdict } = assessment;
    if (verdict.verdict === 'RED') return { colour: 'RED', reason: reasonOf(verdict) };
    if (verdict.verdict === 'YELLOW') {
      const { action, reason } = await askElsewhere({ gate, caller: CALLER, assessment, signal: terminal.signal });
      if (action !== 'allow') return { colour: 'YELLOW', reason };
    }
    const howToAsk = (needs: string) => `run it again with --needs '${needs}'.`;
    return runBound(gate, { ...terminal, id: verdict.id, caller: CALLER, binding: bindingOf(assessment), howToAsk });
  });
  return work.finally(() => gates.close());
}
