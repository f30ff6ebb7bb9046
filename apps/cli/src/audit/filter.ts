import { AuditFilter, Colour, firstFault, invalidInput } from '@shellgate/protocol';
import type { Command } from 'commander';

const TYPES = AuditFilter.shape.type.unwrap().out.options;

export function withFilterFlags(command: Command): Command {
  return command
    .option('--since <time>', 'an age such as 30m, 2h or 7d, or an ISO 8601 date or time')
    .option('--until <time>', 'the same, for the end')
    .option('--type <type>', TYPES.join(', '))
    .option('--verdict <colour>', Colour.options.join(', '))
    .option('--code <code>', "a verdict's code, such as git.force-push or 'git.*'")
    .option('--caller <name>', 'the token that asked or decided')
    .option('--session <id>', 'one session')
    .option('--id <id>', 'one request, by the start of its id')
    .option('--grep <text>', 'text in the command');
}

export function filterIn(flags: object): AuditFilter {
  const given = Object.entries(flags).filter(([name, value]) => name in AuditFilter.shape && value !== '');
  const parsed = AuditFilter.safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data;
  const { path, message } = firstFault(parsed.error);
  throw invalidInput(`--${String(path[0])}`, message);
}
