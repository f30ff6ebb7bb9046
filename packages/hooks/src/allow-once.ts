import { readdirSync, readFileSync, renameSync, rmSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { type AssessedRequest, digest, verdictEntry } from '@shellgate/gate/internal';
import type { AuditEntryOf, Settings } from '@shellgate/protocol';
import { attempt, GateError } from '@shellgate/protocol/plain';
import { makeFolder, openAuditLog } from '@shellgate/store';
import type { HookDecision } from './hosts/port.ts';

/** A command that needs a person where nobody could be asked. */
interface HeldCommand {
  readonly version: 1;
  readonly entry: AuditEntryOf<'verdict'>;
}

/** Uses up the user's permission for exactly this command, or else says how to give it. */
export function allowOnceOrDeny(
  settings: Settings,
  caller: string,
  { evaluation, request }: AssessedRequest,
  reason: string,
): HookDecision {
  const { commandText, context, scripts, verdict } = evaluation;
  const subject = digest(commandText, context, scripts, verdict.findings);
  const id = Buffer.from(subject, 'base64url').toString('hex', 0, 8);
  const folder = openHeld(settings);
  // Of several hooks that race, only one can remove the file.
  const isAllowed = attempt(() => unlinkSync(join(folder, `${id}.allowed`)) ?? true);
  if (isAllowed) return { action: 'allow', reason: 'The user allowed it once.' };

  const entry = verdictEntry(evaluation, { caller, via: 'hook', request });
  writeFileSync(join(folder, `${id}.held`), JSON.stringify({ version: 1, entry } satisfies HeldCommand), {
    mode: 0o600,
  });
  const how = `To allow it once, the user runs \`shellgate allow ${id}\` in their own terminal. Then send the same command again.`;
  return { action: 'deny', reason: `This needs a person's approval. ${how} ${reason}` };
}

/** Records the user's permission, and gives the verdict that it answers. */
export async function allowOnce(settings: Settings, id: string): Promise<AuditEntryOf<'verdict'>> {
  const folder = openHeld(settings);
  const held = join(folder, `${id}.held`);
  const text = /^[\da-f]+$/.test(id) && attempt(() => readFileSync(held, 'utf8'));
  if (!text) throw new GateError('not-found', `No command is held as ${id}. Have the agent send it again`);
  const { entry }: HeldCommand = JSON.parse(text);
  const about = { id: entry.id, caller: entry.caller, sessionId: entry.sessionId, command: entry.command };
  const by = attempt(() => userInfo().username) ?? '(local)';
  const audit = openAuditLog(settings.home, settings.audit);
  await audit.appendDurably({ type: 'decision', ...about, approved: true, by, selfApproved: false });
  audit.close();
  renameSync(held, join(folder, `${id}.allowed`));
  return entry;
}

/** The folder of held commands, without those that have expired. */
function openHeld({ home, approvals }: Settings): string {
  const folder = join(home, 'held');
  makeFolder(folder);
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const heldAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - heldAt > approvals.expirySeconds * 1000) rmSync(path, { force: true });
  }
  return folder;
}
