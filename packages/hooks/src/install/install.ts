import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { findRepository } from '@shellgate/gate/internal';
import { invalidInput } from '@shellgate/protocol/plain';
import type { AgentHost } from '../hosts/port.ts';
import { hookCommand, SHELL_FOLDER } from './command.ts';
import { addEntries, hasEntries, isCurrent, removeEntries } from './entries.ts';
import { isPrefixSet, setRouting } from './routing.ts';
import { SettingsText } from './settings-text.ts';

const OWN_MODULE = /^\/\/ Written by `shellgate install /;

export interface SettingsChange {
  readonly file: string;
  readonly before: string;
  /** Empty for a module that is removed. */
  readonly after: string;
}

/** `different`: it is from an older version, starts another Node or copy of shellgate, or was edited. */
export type Inspection = 'absent' | 'current' | 'different' | 'disabled';

export function settingsFile({ setup }: AgentHost, scope: 'user' | 'project'): string {
  if (scope === 'user') return setup.userFile(homedir(), process.env);
  return join(findRepository(process.cwd()) ?? process.cwd(), setup.projectFile);
}

export function inspect(host: AgentHost, file: string): Inspection {
  const { setup } = host;
  const text = textOf(file);
  if ('source' in setup) {
    if (!OWN_MODULE.test(text)) return 'absent';
    const isWritten = (shellFolder?: string) => text === setup.source(hookCommand(host), shellFolder);
    return isWritten() || isWritten(SHELL_FOLDER) ? 'current' : 'different';
  }
  const settings = new SettingsText(file, text);
  if (!hasEntries(settings, setup)) return 'absent';
  const { disableAllHooks, hooksConfig } = settings.content;
  if (disableAllHooks === true || Object(hooksConfig).enabled === false) return 'disabled';
  return isCurrent(settings, setup, hookCommand(host)) ? 'current' : 'different';
}

export function isRoutingSet(host: AgentHost): boolean {
  const { setup } = host;
  if (!('source' in setup)) return isPrefixSet();
  const routed = setup.source(hookCommand(host), SHELL_FOLDER);
  return (['user', 'project'] as const).some((scope) => textOf(settingsFile(host, scope)) === routed);
}

/** `route`: add the hook, and send commands through the sandbox too. */
export function planChange(host: AgentHost, file: string, goal: 'add' | 'route' | 'remove'): SettingsChange {
  const { setup } = host;
  const command = hookCommand(host);
  const before = textOf(file);
  if ('source' in setup) {
    const isOurs = OWN_MODULE.test(before);
    if (goal === 'remove') return { file, before, after: isOurs ? '' : before };
    if (before && !isOurs) throw invalidInput(file, 'was not written by shellgate. Move it away first');
    return { file, before, after: setup.source(command, goal === 'route' ? SHELL_FOLDER : undefined) };
  }

  const settings = new SettingsText(file, before);
  const untouched = settings.toString();
  if (goal === 'remove') removeEntries(settings, setup);
  else if (!isCurrent(settings, setup, command)) addEntries(settings, setup, command);
  setRouting(settings, goal === 'route');
  // Parsed once more, so that a faulty edit is never written.
  hasEntries(settings, setup);
  return { file, before, after: settings.toString() === untouched ? before : settings.toString() };
}

/** Replaces the file in one step, through any link to it, and keeps its mode. */
export function applyChange({ file, after }: SettingsChange): void {
  try {
    if (after === '') {
      rmSync(file);
      return;
    }
    mkdirSync(dirname(file), { recursive: true });
    const target = existsSync(file) ? realpathSync(file) : file;
    const draft = `${target}.${process.pid}.tmp`;
    writeFileSync(draft, after, { mode: statSync(target, { throwIfNoEntry: false })?.mode, flush: true, flag: 'wx' });
    renameSync(draft, target);
  } catch (error) {
    throw invalidInput(file, `cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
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
