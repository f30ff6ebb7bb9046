import type { Os } from '@shellgate/protocol';
import { setOf } from '../../../spec/index.ts';
import { destroysOrRemoves } from '../../../words/verbs.ts';
import { bind, type GivenArgument } from './binding.ts';
import type { Cmdlet } from './cmdlet.ts';
import { OBJECT_CMDLETS } from './objects.ts';
import { READING_CMDLETS } from './reading.ts';
import { SYSTEM_CMDLETS, UNKNOWN_CHANGE } from './system.ts';
import { WRITING_CMDLETS } from './writing.ts';

/** Elsewhere these names are left to the system's own programs. */
const ONLY_ON_WINDOWS = setOf(
  'ls cat cp mv rm rmdir mkdir ps kill sort tee diff compare sleep write man start ac sc curl wget clear',
);
const CHANGING_VERB =
  /^(set|stop|restart|disable|enable|install|register|revoke|grant|dismount|format|rename|restore)-[a-z]+$|^(new|add|update|start|publish|move|invoke|import|connect|disconnect)-(az|ad|vm)[a-z]*$/i;

let byName: Map<string, Cmdlet> | undefined;

/** The cmdlet that a name stands for, under the name that a person would know it by. */
export function findCmdlet(written: string, args: readonly GivenArgument[], os: Os): Cmdlet | undefined {
  byName ??= new Map([READING_CMDLETS, WRITING_CMDLETS, OBJECT_CMDLETS, SYSTEM_CMDLETS].flat().flatMap(spellings));
  const name = written.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '');
  if (os !== 'win32' && ONLY_ON_WINDOWS.has(name)) return undefined;
  const found = byName.get(name);
  if (!found) return saysItChanges(name) ? { ...UNKNOWN_CHANGE, name: written } : undefined;
  return meansProgram(name, found, args) ? undefined : found;
}

function saysItChanges(name: string): boolean {
  return CHANGING_VERB.test(name) || destroysOrRemoves(/^([a-z]+)-[a-z]+$/.exec(name)?.[1] ?? '');
}

/** An alias belongs to the full name before it. */
function spellings(cmdlet: Cmdlet): [string, Cmdlet][] {
  let named = cmdlet;
  return [cmdlet.name, ...cmdlet.others].map((name) => {
    if (name.includes('-')) named = { ...cmdlet, name };
    return [name.toLowerCase(), named];
  });
}

/** Aliases in Windows PowerShell and programs in PowerShell 7, so the arguments tell which is meant. */
function meansProgram(name: string, cmdlet: Cmdlet, args: readonly GivenArgument[]): boolean {
  if (name === 'sc') return !/[.\\/]|^[-$'"]/.test(args[0]?.source ?? '');
  if (name !== 'curl' && name !== 'wget') return false;
  return args.some(({ parameter = 'none' }) => parameter.length < 3) || bind(cmdlet, args, undefined).faults.length > 0;
}
