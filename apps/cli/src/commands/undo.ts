import type { Checkpoint, GateApi, Restored } from '@shellgate/protocol';
import { GateError, invalidInput } from '@shellgate/protocol/errors';
import { visibleLine } from '@shellgate/text';
import { type Command, Option } from 'commander';
import { connect, type ServiceFlags, withServiceFlags } from '../service/connect.ts';
import { print } from '../service/print.ts';

interface Flags extends ServiceFlags {
  readonly force?: boolean;
  readonly list?: boolean;
  readonly save?: string;
  readonly checkpoint?: string;
}

export function define(command: Command): void {
  withServiceFlags(command)
    .argument('[execution]', 'the id of an execution (default: the latest that changed files)')
    .option('--force', 'overwrite later edits (approver)')
    .option('--checkpoint <id>', 'restore a checkpoint instead')
    .addOption(new Option('--save <name>', 'take a named checkpoint').conflicts(['checkpoint', 'list']))
    .addOption(new Option('--list', 'list checkpoints').conflicts('checkpoint'))
    .action(undo);
}

async function undo(id: string | undefined, { force, list, save, checkpoint, ...flags }: Flags): Promise<void> {
  if (id && (list || save || checkpoint))
    throw invalidInput('execution', 'goes with none of --list, --save and --checkpoint');
  const api = await connect(flags, process.env.SHELLGATE_AGENT_TOKEN);
  if (list) {
    const checkpoints = await api.listCheckpoints();
    print(flags, checkpoints, checkpoints.map(checkpointLine).join('\n') || 'No checkpoints.');
  } else if (save !== undefined) {
    const saved = await api.createCheckpoint({ name: save });
    print(flags, saved, checkpointLine(saved));
  } else {
    const restored = await (checkpoint === undefined
      ? api.undo(id ?? (await latestChange(api)), { force })
      : api.restoreCheckpoint(checkpoint, { force }));
    print(flags, restored, restoredText(restored));
  }
}

async function latestChange(api: GateApi): Promise<string> {
  const history = await api.listApprovals({ view: 'history' });
  const latest = history.find(({ result }) => result?.checkpoint?.changes.length);
  if (!latest) throw new GateError('not-found', 'No recent execution changed any file');
  console.error(`Undoing ${visibleLine(latest.commandText)}`);
  return latest.id;
}

function checkpointLine({ id, createdAt, workspace, name = '' }: Checkpoint): string {
  return visibleLine(`${id}  ${createdAt}  ${workspace}  ${name}`.trimEnd());
}

function restoredText({ changes, notCovered, checkpointId }: Restored): string {
  return [
    ...changes.map(({ change, path }) => `  ${change.padEnd(9)}${path}`),
    ...notCovered.map((gap) => `Not covered: ${gap}`),
    changes.length > 0 ? `To take this back: shellgate undo --checkpoint ${checkpointId}` : 'Nothing had changed.',
  ]
    .map(visibleLine)
    .join('\n');
}
