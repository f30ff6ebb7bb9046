import { relative, resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isWithin } from '@shellgate/analyzer';
import type { Checkpoint, CheckpointDiff, GateApi, Restored, RestoreRequest } from '@shellgate/protocol';
import { GateError, invalidInput } from '@shellgate/protocol/plain';
import { visible, visibleLine } from '@shellgate/text';
import { type Command, Option } from 'commander';
import { type ServiceFlags, withServiceFlags } from '../service/connect.ts';
import { isIdOf } from '../service/ids.ts';
import { print } from '../service/print.ts';
import { withGate } from '../service/with-gate.ts';

interface UndoCommandFlags extends ServiceFlags, Pick<RestoreRequest, 'force' | 'since' | 'keep'> {
  readonly yes?: boolean;
  readonly list?: boolean;
  readonly diff?: boolean;
  readonly purge?: boolean;
  readonly save?: string;
  readonly checkpoint?: string;
}

const MOST_LISTED = 10_000;
const FORCE_HINT = "Nothing was undone. Add --force to do it anyway; on a service, that takes an approver's token.";

export function define(command: Command): void {
  const others = (own: string) => ['list', 'save', 'purge', 'diff'].filter((name) => name !== own);
  withServiceFlags(command)
    .argument('[id]', 'an execution or a checkpoint (default: the latest run that changed something and is not undone)')
    .option('--since', 'also undo every later run')
    .option('--yes', 'also take back changes that somebody else may have made')
    .option('--keep <path>', 'leave this file or folder as it is (repeatable)', (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option('--force', 'overwrite later edits and commits (approver)')
    .option('--checkpoint <id>', 'restore a checkpoint')
    .addOption(new Option('--diff', 'show what the run changed, and undo nothing').conflicts(others('diff')))
    .addOption(new Option('--save <name>', 'take a named checkpoint').conflicts(['checkpoint', ...others('save')]))
    .addOption(new Option('--list', 'list checkpoints').conflicts(['checkpoint', ...others('list')]))
    .addOption(new Option('--purge', "delete this workspace's checkpoints and copies").conflicts('checkpoint'))
    .action(undo);
}

async function undo(id: string | undefined, flags: UndoCommandFlags): Promise<void> {
  const { list, save, purge, checkpoint } = flags;
  if (id && (list || save || purge || checkpoint))
    throw invalidInput('id', 'goes with none of --list, --save, --purge and --checkpoint');
  await withGate(flags, async (api, isService) => {
    const all = await api.listCheckpoints({ limit: MOST_LISTED });
    const known = [...all.map(({ workspace }) => workspace), ...(await api.info()).workspaces];
    const [workspace] = known.filter((folder) => isWithin(process.cwd(), folder)).sort((a, b) => b.length - a.length);
    // A service may be called from anywhere. Without one, only this project counts.
    const near = all.filter((one) => one.workspace === workspace || (isService && !workspace));
    if (list) print(flags, near, near.map(checkpointLine).join('\n') || 'No checkpoints.');
    else if (save !== undefined) {
      const saved = await api.createCheckpoint({ name: save, workspace });
      print(flags, saved, [checkpointLine(saved), ...gapLines(saved)].join('\n'));
    } else if (purge) {
      if (!workspace) throw invalidInput('--purge', 'run it in the workspace whose checkpoints are to go');
      const purged = await api.purgeCheckpoints({ workspace });
      print(
        flags,
        { purged },
        `Checkpoints deleted: ${purged}. No copy of a file in ${visibleLine(workspace)} is left.`,
      );
    } else await act(api, id ?? checkpoint, (id ?? checkpoint) ? all : near, flags);
  });
}

async function act(
  api: GateApi,
  id: string | undefined,
  checkpoints: readonly Checkpoint[],
  flags: UndoCommandFlags,
): Promise<void> {
  const isMeant = (one: Checkpoint) =>
    id ? one.id === id || (isIdOf(one.execution, id) && one.kind === 'run') : one.kind === 'run' && !one.undone;
  const candidates = checkpoints.filter(isMeant);
  if (!id && candidates.length === 0) throw new GateError('not-found', 'No run in this workspace has a change to undo');
  const [first] = candidates;
  if (flags.diff) {
    const diff = await api.diffCheckpoint(
      first?.id ?? flags.checkpoint ?? (await api.getExecution(id ?? '')).result?.checkpoint?.id ?? '',
    );
    return print(flags, diff, diffText(diff));
  }
  let restored: Restored | undefined;
  if (!first && id)
    restored = await withYes(flags, undefined, (request) =>
      (flags.checkpoint ? api.restoreCheckpoint : api.undo)(id, request),
    );
  for (const one of id ? candidates.slice(0, 1) : candidates) {
    if (!id) console.error(`Undoing ${visibleLine(one.command ?? `the run of ${one.createdAt}`)}`);
    restored = await withYes(flags, one.workspace, (request) => api.restoreCheckpoint(one.id, request));
    // Only now does it show whether a step that was still open had changed anything.
    if (one.total !== undefined || restored.total !== 0) break;
    if (!id) console.error('  It had changed nothing.');
  }
  if (restored) print(flags, restored, restoredText(restored));
}

async function withYes(
  flags: UndoCommandFlags,
  workspace: string | undefined,
  restore: (request: RestoreRequest) => Promise<Restored>,
) {
  const isHere = workspace !== undefined && isWithin(process.cwd(), workspace);
  const keep = flags.keep?.map((path) => (isHere ? relative(workspace, resolve(path)) : path));
  const request = { force: flags.force, since: flags.since, confirm: flags.yes, keep };
  try {
    return await restore(request);
  } catch (error) {
    if (!(error instanceof GateError) || error.kind !== 'conflict') throw error;
    if (error.field === 'force')
      throw new GateError('conflict', error.message.replace(/An approver can force it\.$/, FORCE_HINT));
    if (error.field !== 'confirm') throw error;
    const [list = ''] = error.message.split(' Confirm to');
    if (process.stdin.isTTY && (await agrees(`${visibleLine(list)}\nTake them back too? [y/N] `)))
      return restore({ ...request, confirm: true });
    throw new GateError(
      'conflict',
      `${list} Nothing was undone. Add --yes to take them back too, and --keep for those to leave alone.`,
    );
  }
}

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^y/i.test(await terminal.question(question).catch(() => ''));
  } finally {
    terminal.close();
  }
}

function checkpointLine({
  id,
  createdAt,
  workspace,
  kind,
  name,
  command,
  total,
  undone,
  destroyed,
}: Checkpoint): string {
  const notes = [total !== undefined && `${total} changed`, destroyed && 'destroyed data', undone && 'undone'].filter(
    Boolean,
  );
  const what = name ?? [kind === 'run' ? '' : `(${kind})`, command].join(' ').trim();
  return visibleLine(
    [id, createdAt, workspace, what, notes.length > 0 && `[${notes.join(', ')}]`].filter(Boolean).join('  '),
  );
}

function gapLines({ notCovered }: Pick<Restored, 'notCovered'>): string[] {
  return notCovered.map((gap) => visibleLine(`Not covered: ${gap}`));
}

function changeLines({ changes, git = [], total = 0 }: Pick<Restored, 'changes' | 'git' | 'total'>): string[] {
  const lines = [...changes, ...git.map((one) => ({ ...one, path: `git: ${one.path}` }))];
  return [
    ...lines.map(({ change, path }) => visibleLine(`  ${change.padEnd(9)}${path}`)),
    ...(total > lines.length ? [`  and ${total - lines.length} more`] : []),
  ];
}

function restoredText(restored: Restored): string {
  const lines = changeLines(restored);
  const last =
    lines.length > 0
      ? `To take this back: shellgate undo --checkpoint ${restored.checkpointId}`
      : 'Nothing was left to undo.';
  return [...lines, ...gapLines(restored), last].join('\n');
}

function diffText({ files, git }: CheckpointDiff): string {
  const patches = files.map(({ path, change, patch = '', omitted }) =>
    [visibleLine(`${change} ${path}${omitted ? ` (not shown: ${omitted})` : ''}`), visible(patch)].join('\n'),
  );
  return [...patches, ...changeLines({ changes: [], git })].join('\n') || 'Nothing changed.';
}
