import { existsSync, realpathSync } from 'node:fs';
import { createGate, type Tokens } from '@shellgate/gate';
import { type Caller, invalidInput, ProfileName, Role } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';
import { type Command, Option } from 'commander';

interface TokensCommandFlags {
  readonly policy?: string;
}

interface CreateFlags extends TokensCommandFlags, Pick<Caller, 'role' | 'profile'> {
  readonly workspace?: string[];
  readonly rateLimit?: number;
}

/** These work on the store itself, so they need no token and no running service. */
export function define(command: Command): void {
  const subcommand = (usage: string, about: string, isDefault = false) =>
    command.command(usage, { isDefault }).description(about).option('--policy <file>', 'a YAML or JSON policy file');

  subcommand('list', 'show who has a token', true)
    .option('--json', 'print JSON')
    .action(async (flags: TokensCommandFlags & { json?: boolean }) => {
      const callers = await withTokens(flags, (tokens) => tokens.list());
      console.log(flags.json ? JSON.stringify(callers) : callers.map(described).join('\n') || 'No tokens yet.');
    });
  subcommand('create <name>', 'make a token for a new caller')
    .addOption(new Option('--role <role>', 'what it may do').choices(Role.options).default('agent'))
    .addOption(new Option('--profile <name>', "in place of the policy's").choices(ProfileName.options))
    .option('--workspace <dir...>', 'limit it to these of the configured workspaces')
    .option('--rate-limit <number>', 'commands a minute', Number)
    .action(async (name: string, flags: CreateFlags) => {
      const { role, profile, workspace, rateLimit } = flags;
      const caller = { name, role, profile, workspaces: workspace?.map(realFolder), requestsPerMinute: rateLimit };
      showOnce(await withTokens(flags, (tokens) => tokens.create(caller)));
    });
  subcommand('rotate <name>', 'replace a token, as when `approver` was lost').action(
    async (name, flags: TokensCommandFlags) => showOnce(await withTokens(flags, (tokens) => tokens.rotate(name))),
  );
  subcommand('revoke <name>', 'end a token at once, on every replica').action(
    async (name, flags: TokensCommandFlags) => {
      await withTokens(flags, (tokens) => tokens.revoke(name));
      console.error(`Revoked ${name}.`);
    },
  );
}

async function withTokens<Result>(
  { policy }: TokensCommandFlags,
  action: (tokens: Tokens) => Promise<Result>,
): Promise<Result> {
  const gate = createGate({ policyFile: policy });
  gate.on('warning', (message) => console.error(`shellgate: ${visibleLine(message)}`));
  return action(gate.tokens).finally(() => gate.close());
}

/** The token alone goes to standard output, for `TOKEN=$(shellgate tokens create …)`. */
function showOnce(token: string): void {
  console.log(token);
  console.error('Copy this token now: it is not shown again.');
}

function described({ name, role, profile, workspaces, requestsPerMinute }: Caller): string {
  const limits = [profile, requestsPerMinute && `${requestsPerMinute} a minute`, ...(workspaces ?? [])].filter(Boolean);
  return visibleLine(`${name.padEnd(20)} ${role.padEnd(12)} ${limits.join(', ')}`).trimEnd();
}

function realFolder(path: string): string {
  if (!existsSync(path)) throw invalidInput('--workspace', `${path} does not exist`);
  return realpathSync(path);
}
