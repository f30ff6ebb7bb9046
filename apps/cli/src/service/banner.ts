import { styleText } from 'node:util';
import type { GateInfo } from '@shellgate/protocol';
import type { RunningServer } from '@shellgate/server';
import { visible } from '@shellgate/text';

/** What start-up prints: what is switched on, the tokens, a request to try, and what to be careful of. */
export async function banner({ url, gate, tokens }: RunningServer, workspaceWarning?: string): Promise<string> {
  const info = await gate.info();
  const given = gate.settings.tokens;
  const keptApprover = given.approver ? 'from SHELLGATE_APPROVER_TOKEN' : 'shown at the first start';
  const rows = {
    Workspace: info.workspaces.join(', ') || 'none',
    Profile: info.profile,
    Sandbox: info.sandbox.kind,
    Model: info.model ?? 'none: what the rules cannot settle goes to a person',
    Store: `${info.store}, with the cache in ${info.cache === 'redis' ? 'Redis' : 'the embedded store'}`,
    Webhook: info.webhook ? 'on' : 'off',
    'State folder': gate.settings.home,
    'Approval page': `${gate.settings.server.publicUrl?.replace(/\/$/, '')}/ui/approvals`,
    'Approver token': tokens.newApprover ? `${tokens.newApprover}  (shown only this once)` : keptApprover,
  };
  // A token that the operator supplied is not copied into logs.
  const token = given.agent ? '$SHELLGATE_AGENT_TOKEN' : tokens.agent;
  const route = info.workspaces.length > 0 ? 'execute' : 'evaluate';
  const warnings = [workspaceWarning, ...warningsAbout(info, gate.settings.server.host)].filter(Boolean);
  return [
    `\n${styleText('bold', `shellgate ${info.version}`)} is listening on ${styleText('cyan', url)}\n`,
    ...Object.entries(rows).map(([label, value]) => `  ${styleText('dim', label.padEnd(15))} ${visible(value)}`),
    '\nTry it:',
    `  curl ${url}/${route} -H "Authorization: Bearer ${token}" -H 'Content-Type: application/json' -d '{"command":"ls -la"}'\n`,
    ...warnings.map((warning) => `${styleText('yellow', 'Warning:')} ${warning}`),
  ].join('\n');
}

function warningsAbout({ runsAsRoot, sandbox }: GateInfo, host: string): (string | false)[] {
  return [
    runsAsRoot && 'Commands would run as root. Start shellgate as an ordinary user.',
    sandbox.kind === 'none' &&
      `No sandbox works, so tests and builds need a model or a person. ${sandbox.advice ?? ''}`,
    !/^(127\.|localhost$|::1$)/.test(host) && `Other machines can reach ${host} without encryption. Put TLS in front.`,
  ];
}
