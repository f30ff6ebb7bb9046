import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { findRepository } from '@shellgate/gate/facts/git-files';
import { invalidInput } from '@shellgate/protocol/errors';
import type { JSONPath } from 'jsonc-parser';
import type { Host } from '../hosts/port.ts';
import { hookCommand, isHookCommand } from './command.ts';
import { SettingsText } from './settings-text.ts';

export interface Change {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

/** `different`: it starts another Node or copy of shellgate, or was edited. */
export type Inspection = 'absent' | 'current' | 'different' | 'disabled';

export function settingsFile({ setup }: Host, scope: 'user' | 'project'): string {
  if (scope === 'user') return setup.userFile(homedir(), process.env);
  return join(findRepository(process.cwd()) ?? process.cwd(), setup.projectFile);
}

export function inspect(host: Host, file: string): Inspection {
  const settings = new SettingsText(file, textOf(file));
  if (ownPaths(settings, host).length === 0) return 'absent';
  const { disableAllHooks, hooksConfig } = settings.content;
  if (disableAllHooks === true || Object(hooksConfig).enabled === false) return 'disabled';
  return isCurrent(settings, host) ? 'current' : 'different';
}

export function planChange(host: Host, file: string, goal: 'add' | 'remove'): Change {
  const { event, required = {}, entry } = host.setup;
  const before = textOf(file);
  const settings = new SettingsText(file, before);
  const own = ownPaths(settings, host);
  if (goal === 'add' ? isCurrent(settings, host) : own.length === 0) return { file, before, after: before };

  for (const path of own.toReversed()) settings.remove(path);
  if (goal === 'add') {
    for (const [name, value] of Object.entries(required)) if (!(name in settings.content)) settings.set([name], value);
    settings.set(['hooks', event, -1], entry(hookCommand(host)));
  } else if (settings.hooksOf(event).length === 0) {
    const hasOtherEvents = Object.keys(Object(settings.content.hooks)).length > 1;
    if (hasOtherEvents) settings.remove(['hooks', event]);
    else if (host.setup.required) settings.set(['hooks'], {});
    else settings.remove(['hooks']);
  }
  // Parsed once more, so that a faulty edit is never written.
  settings.hooksOf(event);
  return { file, before, after: settings.toString() };
}

/** Replaces the file in one step, through any link to it, and keeps its mode. */
export function applyChange({ file, after }: Change): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    const target = existsSync(file) ? realpathSync(file) : file;
    const draft = `${target}.${process.pid}.tmp`;
    writeFileSync(draft, after, { mode: statSync(target, { throwIfNoEntry: false })?.mode, flush: true, flag: 'wx' });
    renameSync(draft, target);
  } catch (error) {
    throw invalidInput(file, `cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
}

function isCurrent(settings: SettingsText, host: Host): boolean {
  const wanted = host.setup.entry(hookCommand(host));
  const isWanted = (entry: unknown) => isDeepStrictEqual(structuredClone(entry), wanted);
  return ownPaths(settings, host).length === 1 && settings.hooksOf(host.setup.event).some(isWanted);
}

/** Where the file names our hook: a whole entry, or one handler in a group that it shares with others. */
function ownPaths(settings: SettingsText, { setup: { event } }: Host): JSONPath[] {
  const isOurs = (handler: unknown) => Object.values(Object(handler)).some(isHookCommand);
  return settings.hooksOf(event).flatMap((entry, index) => {
    const { hooks } = Object(entry);
    const handlers: unknown[] = Array.isArray(hooks) && hooks.length > 0 ? hooks : [entry];
    if (handlers.every(isOurs)) return [['hooks', event, index]];
    return handlers.flatMap((handler, place) => (isOurs(handler) ? [['hooks', event, index, 'hooks', place]] : []));
  });
}

/** Bytes that are not UTF-8 would not survive being written back. */
function textOf(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return '';
    throw invalidInput(file, error instanceof TypeError ? 'is not saved as UTF-8' : `cannot be read (${code})`);
  }
}
