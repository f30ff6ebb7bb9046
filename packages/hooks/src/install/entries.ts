import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import type { HookCommand, SettingsSetup } from '../hosts/port.ts';
import { isHookCommand } from './command.ts';
import type { SettingsText } from './settings-text.ts';

export function hasEntries(settings: SettingsText, { events }: SettingsSetup): boolean {
  return events.flatMap((event) => ownPaths(settings, event)).length > 0;
}

export function isCurrent(settings: SettingsText, { events, entry }: SettingsSetup, command: HookCommand): boolean {
  const isWanted = (given: unknown) => isDeepStrictEqual(structuredClone(given), entry(command));
  return events.every((event) => ownPaths(settings, event).length === 1 && settings.hooksOf(event).some(isWanted));
}

/** In place of any earlier ones. */
export function addEntries(settings: SettingsText, setup: SettingsSetup, command: HookCommand): void {
  const { events, entry, required = {} } = setup;
  for (const [name, value] of Object.entries(required)) if (!(name in settings.content)) settings.set([name], value);
  for (const event of events) {
    for (const path of ownPaths(settings, event).toReversed()) settings.remove(path);
    settings.set(['hooks', event, -1], entry(command));
  }
}

export function removeEntries(settings: SettingsText, { events, required }: SettingsSetup): void {
  for (const event of events) {
    const own = ownPaths(settings, event);
    for (const path of own.toReversed()) settings.remove(path);
    if (own.length === 0 || settings.hooksOf(event).length > 0) continue;
    const hasOtherEvents = Object.keys(Object(settings.content.hooks)).length > 1;
    if (hasOtherEvents) settings.remove(['hooks', event]);
    else if (required) settings.set(['hooks'], {});
    else settings.remove(['hooks']);
  }
}

/** Where the file names our hook: a whole entry, or one handler in a group that it shares with others. */
function ownPaths(settings: SettingsText, event: string): JSONPath[] {
  const isOurs = (handler: unknown) => Object.values(Object(handler)).some(isHookCommand);
  return settings.hooksOf(event).flatMap((entry, index) => {
    const { hooks } = Object(entry);
    const handlers: unknown[] = Array.isArray(hooks) && hooks.length > 0 ? hooks : [entry];
    if (handlers.every(isOurs)) return [['hooks', event, index]];
    return handlers.flatMap((handler, place) => (isOurs(handler) ? [['hooks', event, index, 'hooks', place]] : []));
  });
}
