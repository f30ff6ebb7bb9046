import { createWriteStream, existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { loadSettings } from '@shellgate/gate';
import { GateError, invalidInput } from '@shellgate/protocol';
import { readAudit, verifyAudit } from '@shellgate/store';
import { visibleLine } from '@shellgate/text';
import { type Command, Option } from 'commander';
import { filterIn, withFilterFlags } from '../audit/filter.ts';
import { type ExportFormat, FORMATS } from '../audit/formats.ts';

interface SourceFlags {
  readonly home?: string[];
  readonly policy?: string;
}

interface ShowFlags extends SourceFlags {
  readonly format: ExportFormat;
  readonly follow?: boolean;
  readonly out?: string;
}

const FAULT_FOUND = 1;

export function define(command: Command): void {
  showing(command.command('show', { isDefault: true }).description('print records, oldest first'), 'text');
  showing(command.command('export').description('the same, as JSONL for `shellgate replay`, or as CSV'), 'jsonl');
  withSourceFlags(command.command('verify'))
    .description('check that no record was edited, removed or moved; exits 1 if one was')
    .option('--expect <hash...>', 'hashes from an earlier verify, which must still be in the log')
    .action(verify);
}

function showing(command: Command, format: ExportFormat): void {
  withFilterFlags(withSourceFlags(command))
    .addOption(new Option('--format <name>').choices(Object.keys(FORMATS)).default(format))
    .addOption(new Option('--json', 'the same as --format jsonl').implies({ format: 'jsonl' }))
    .option('-f, --follow', 'keep printing new records')
    .option('--out <file>', 'write to a file')
    .action(show);
}

function withSourceFlags(command: Command): Command {
  return command
    .option('--home <dir...>', "state folders to read as one log (default: this machine's)")
    .option('--policy <file>', 'a policy file that names the state folder');
}

async function show(flags: ShowFlags): Promise<void> {
  const damaged = new Set<string>();
  const records = readAudit(homesOf(flags), {
    filter: filterIn(flags),
    followUntil: flags.follow ? new AbortController().signal : undefined,
    onDamage: (path) => damaged.add(path),
  });
  const output = flags.out ? createWriteStream(flags.out, { mode: 0o600 }) : process.stdout;
  await pipeline(FORMATS[flags.format](records), output).catch((error) => {
    if (error.code !== 'EPIPE') throw error.syscall ? new GateError('unavailable', error.message) : error;
  });
  for (const path of damaged)
    console.error(`shellgate: left out damaged lines of ${path}. Run \`shellgate audit verify\``);
}

async function verify(flags: SourceFlags & { readonly expect?: string[] }): Promise<void> {
  const unseen = new Set(flags.expect);
  const faults: string[] = [];
  let total = 0;
  for (const home of homesOf(flags)) {
    for (const { chain, records, hash, fault } of await verifyAudit(home, (seen) => unseen.delete(seen))) {
      total += records;
      if (fault) faults.push(`chain ${chain}: ${fault}`);
      else if (records > 0) console.log(`chain ${chain}: ${records} records, ending in ${hash}`);
    }
  }
  faults.push(...[...unseen].map((hash) => `no record has the hash ${hash}`));
  for (const fault of faults) console.log(`FAILED ${visibleLine(fault)}`);
  if (faults.length > 0) process.exitCode = FAULT_FOUND;
  else console.log(`OK: ${total} records verified`);
}

function homesOf({ home, policy }: SourceFlags): string[] {
  const absent = home?.find((folder) => !existsSync(folder));
  if (absent) throw invalidInput('--home', `${absent} does not exist`);
  return home ? [...new Set(home)] : [loadSettings({ policyFile: policy }).home];
}
