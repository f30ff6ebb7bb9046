import type { Approval, Execution, GateApi, Grant } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';
import { type Command, Option } from 'commander';
import { connect, type ServiceFlags, withServiceFlags } from '../service/connect.ts';
import { isIdOf, shortId } from '../service/ids.ts';
import { cardText, outcomeLines, print } from '../service/print.ts';

interface ApprovalsCommandFlags extends ServiceFlags {
  readonly history?: boolean;
  readonly comment?: string;
  readonly session?: boolean;
  readonly always?: boolean;
  readonly minutes?: number;
  readonly caller?: string;
}

export function define(command: Command): void {
  const subcommand = (usage: string, summary: string, isDefault = false) =>
    withServiceFlags(command.command(usage, { isDefault }).description(summary));

  subcommand('list', 'show what waits for a person', true)
    .option('--history', 'show what has been decided or run instead')
    .action(async (flags: ApprovalsCommandFlags) => {
      const approvals = await (await connect(flags)).listApprovals({ view: flags.history ? 'history' : 'pending' });
      const text = flags.history ? approvals.map(historyLine).join('\n') : approvals.map(cardText).join('\n\n');
      print(flags, approvals, text || (flags.history ? 'No history yet.' : 'Nothing is waiting.'));
    });

  subcommand('show <id>', 'show one command in full').action(async (id: string, flags: ApprovalsCommandFlags) => {
    const api = await connect(flags);
    const approval = await api.getApproval(await wholeId(api, id));
    print(flags, approval, cardText(approval));
  });

  subcommand('approve <id>', 'let a command run once')
    .option('--comment <text>', 'a note for the agent')
    .addOption(new Option('--session', 'also allow the same effects for the session').conflicts('minutes'))
    .option('--minutes <number>', 'also allow the same effects for a time', Number)
    .addOption(
      new Option('--always', 'give this task its secrets and ports until revoked').conflicts(['session', 'minutes']),
    )
    .action(async (id: string, { comment, session, always, minutes, ...flags }: ApprovalsCommandFlags) => {
      const timed = minutes === undefined ? undefined : { minutes };
      const execution = await (await connect(flags)).approve(id, {
        comment,
        grant: always ? 'always' : session ? 'session' : timed,
      });
      printDecided(flags, execution);
      if (execution.status === 'stale') process.exitCode = 1;
    });

  subcommand('reject <id>', 'refuse a command')
    .option('--comment <text>', 'tell the agent why')
    .action(async (id: string, { comment, ...flags }: ApprovalsCommandFlags) => {
      printDecided(flags, await (await connect(flags)).reject(id, { comment }));
    });

  subcommand('grants', 'list what is allowed for a session, for a time or until revoked').action(
    async (flags: ApprovalsCommandFlags) => {
      const grants = await (await connect(flags)).listGrants();
      print(flags, grants, grants.map(grantLine).join('\n') || 'No grants.');
    },
  );

  subcommand('revoke <grant>', 'end a grant').action(async (id: string, flags: ApprovalsCommandFlags) => {
    await (await connect(flags)).revokeGrant(id);
    print(flags, { revoked: id }, 'Revoked.');
  });

  subcommand('resume <session>', 'let a paused session go on')
    .option('--caller <name>', 'whose session it is')
    .action(async (id: string, { caller, ...flags }: ApprovalsCommandFlags) => {
      await (await connect(flags)).resumeSession(id, { caller });
      print(flags, { resumed: id }, 'Resumed.');
    });
}

async function wholeId(api: GateApi, typed: string): Promise<string> {
  if (shortId(typed) !== typed) return typed;
  const lists = await Promise.all((['pending', 'history'] as const).map((view) => api.listApprovals({ view })));
  return lists.flat().find(({ id }) => isIdOf(id, typed))?.id ?? typed;
}

function printDecided(flags: ServiceFlags, execution: Execution): void {
  print(flags, execution, [`${execution.id}  ${execution.status}`, ...outcomeLines(execution)].join('\n'));
}

function historyLine({ id, createdAt, status, commandText }: Approval): string {
  return `${id}  ${createdAt}  ${status.padEnd(11)}  ${visibleLine(commandText)}`;
}

function grantLine({ id, caller, command, covers, expiresAt }: Grant): string {
  return visibleLine(`${id}  ${caller}  until ${expiresAt ?? 'revoked'}  ${command}: ${covers.join('; ')}`);
}
