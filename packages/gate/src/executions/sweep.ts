import { isWithin } from '@shellgate/analyzer';
import type { Executions } from './executions.ts';
import { isOverdue, type OpenEntry } from './record.ts';
import { CUT_OFF } from './state-machine.ts';

/** Looks after every open execution, whichever gate holds it: expiry, turns to run, cancels and crashes. */
export async function sweep(executions: Executions): Promise<void> {
  const { ledger, presence } = executions;
  const entries = await ledger.listOpen();
  const holders = new Set(entries.map(({ holder }) => holder));
  if (holders.has(presence.holder)) await presence.renewIfDue();
  const gone = new Set<string>();
  for (const holder of holders) if (await presence.isGone(holder)) gone.add(holder);

  const changedElsewhere = ledger.announcer.unannounced(entries);
  await Promise.all(changedElsewhere.map(async (id) => ledger.announcer.announce(id, await ledger.find(id))));
  await Promise.all(entries.map((entry) => tend(executions, entry, gone.has(entry.holder))));
}

/** The gate that judged a command has its shell session, so another steps in only when that one is gone. */
export function isOursToRun({ presence, resources }: Executions, entry: OpenEntry, holderIsGone: boolean): boolean {
  if (!holderIsGone) return entry.holder === presence.holder;
  return entry.byCaller || resources.settings.workspaces.some((workspace) => isWithin(entry.cwd, workspace));
}

async function tend(executions: Executions, entry: OpenEntry, holderIsGone: boolean): Promise<void> {
  const { ledger, runs, presence } = executions;
  const { id, stage, holder } = entry;
  const run = runs.get(id);
  if (isOverdue(entry)) await ledger.find(id);
  else if (stage === 'stopping' && run) run.stop();
  else if (stage === 'pending' || run) return;
  else if (stage === 'accepted') {
    const record = isOursToRun(executions, entry, holderIsGone) ? await ledger.find(id) : undefined;
    if (record?.stage === 'accepted') runs.startApproved(record);
  } else if (holderIsGone || holder === presence.holder) {
    await ledger.take(id, CUT_OFF);
  }
}
