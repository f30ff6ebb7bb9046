import type { AuditEntryOf } from '@shellgate/protocol';
import type { Resources } from '../resources.ts';

export type AuditAction = Omit<AuditEntryOf<'action'>, 'type'>;

export function recordAction({ audit, redactor }: Resources, { action, by, target }: AuditAction): Promise<void> {
  return audit.appendDurably({ type: 'action', action, by, target: redactor.redact(target) });
}

/** For an act that takes a permission away: it stands even if it cannot be recorded. */
export function noteAction(resources: Resources, action: AuditAction): Promise<void> {
  return recordAction(resources, action).catch((error) => resources.warn(error.message, error));
}
