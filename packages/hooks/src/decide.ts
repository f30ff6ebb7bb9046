import type { Settings, Verdict } from '@shellgate/protocol';
import { approversOf } from '@shellgate/protocol/outcomes';
import { allowOnceOrDeny } from './allow-once.ts';
import type { Deadline } from './deadline.ts';
import { type Decision, type Host, PASS, type ShellCall } from './hosts/port.ts';
import { type Judged, judge } from './judge.ts';
import type { Project } from './project.ts';
import type { Surroundings } from './run.ts';

/** One call of the hook. */
export interface Hearing extends Surroundings {
  readonly host: Host;
  readonly call: ShellCall;
  readonly project: Project;
  readonly settings: Settings;
  readonly deadline: Deadline;
}

export async function decide(hearing: Hearing): Promise<Decision> {
  const { host, call, settings } = hearing;
  const judged = await judge(hearing);
  const { verdict } = judged;
  if (settings.hooks.mode === 'observe') return PASS;

  const saferWay = verdict.suggestion && `Try: ${verdict.suggestion}`;
  const reason = [verdict.reason, lossIn(verdict), saferWay, `(${verdict.code})`].filter(Boolean).join(' ');
  if (verdict.verdict === 'RED') return { action: 'deny', reason };
  if (verdict.verdict === 'GREEN') {
    if (call.isForeign) return PASS;
    // The host runs the command outside our sandbox, so what was not read is not vouched for.
    const choice = call.leavesSandbox ? 'host' : verdict.unseenCode ? settings.hooks.unseenCode : 'allow';
    if (choice !== 'ask') return { action: choice === 'host' ? 'defer' : 'allow', reason };
  }
  return host.canAsk && settings.hooks.ask === 'host' && !approversOf(verdict)
    ? { action: 'ask', reason }
    : askElsewhere(hearing, judged, reason);
}

async function askElsewhere(hearing: Hearing, judged: Judged, reason: string): Promise<Decision> {
  const { settings, deadline, loadServices } = hearing;
  const server = await (await loadServices()).approversFor(settings);
  deadline.reset(settings.hooks.approvalSeconds + settings.hooks.deadlineSeconds);
  const decision = await server?.ask(judged.request, reason);
  if (decision) return decision;
  const approvers = approversOf(judged.verdict);
  if (!approvers) return allowOnceOrDeny(hearing, judged, reason);
  const cause = `Only ${approvers.join(' or ')} can approve this, and no shellgate server could ask them.`;
  return { action: 'deny', reason: `${cause} ${reason}` };
}

function lossIn({ findings: [first] }: Verdict): string | undefined {
  const files = first?.loss ? [...first.loss.modified, ...first.loss.untracked] : [];
  if (files.length === 0) return undefined;
  return `Lost: ${files.slice(0, 5).join(', ')}${files.length > 5 ? ` and ${files.length - 5} more` : ''}.`;
}
