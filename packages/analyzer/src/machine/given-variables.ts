import type { Effect } from '@shellgate/protocol';
import { type Claims, mayRun } from '../claims.ts';
import type { ArgumentType } from '../spec/argument-types.ts';
import type { Program } from '../spec/spec.ts';
import { showMarkers } from '../words/word.ts';
import { changesWhatRuns } from './environment.ts';
import type { CallSite } from './trace.ts';

/** One is enough to make a command unseen code, so past this many they are not looked up for each program. */
const MOST_FOLLOWED = 256;
/** Projects name their own variables after these, as in `TEST_URL`. */
const EVERYDAY_WORD =
  /^(test|env|time|timeout|date|file|watch|sleep|node|python\d*|java|echo|id|which|head|sort|split|sync|install|script|command|make|open|host|service|find|link|free|true|false)$/;

/** A step that sets variables or is given them. */
interface VariableHolder {
  readonly names: readonly string[];
  readonly effects: Effect[];
  readonly cwd: string;
}

/**
 * The variables that a command sets and that have no shared meaning. Any of them may name a plug-in or a file of
 * commands, so a program that gets one runs unseen code, unless a spec in the command says what it means.
 */
export class GivenVariables {
  private readonly setters = new Map<string, VariableHolder>();
  private readonly receivers: VariableHolder[] = [];
  private readonly received = new Set<string>();
  private readonly declared = new Set<string>();

  set(name: string, effects: Effect[], { cwd }: CallSite): void {
    const holder = { names: [name], effects, cwd };
    if (this.setters.size < MOST_FOLLOWED) this.setters.set(name, holder);
    else this.receivers.push(holder);
  }

  /** What the variables in force mean to a program whose other effects are known by now. */
  give(program: string, spec: Program | undefined, effects: Effect[], callSite: CallSite): Claims {
    if (this.setters.size === 0) return undefined;
    callSite.trace.spend(this.setters.size / 64);
    const names = [...this.setters.keys()].filter((name) => !callSite.env(name).isInherited);
    for (const name of names) this.received.add(name);
    if (!spec) return undefined;
    this.receivers.push({ names, effects, cwd: callSite.cwd });
    const types = variableTypesOf(spec);
    const isSetting = settingTest(program);
    return names.map((name) => {
      const type = types.get(name);
      if (!type)
        return isSetting(name) && isOnlyItself(effects) && [changesWhatRuns(name), mayRun([callSite.env(name)])];
      this.declared.add(name);
      return type.claims?.(callSite.env(name));
    });
  }

  /** Only at the end is it known which variables some spec has declared. */
  markUnseenCode(): void {
    if (this.setters.size === 0) return;
    // A shell that stays open hands these to a later command.
    const waiting = [...this.setters].filter(([name]) => !this.received.has(name)).map(([, holder]) => holder);
    for (const { names, effects, cwd } of [...this.receivers, ...waiting]) {
      const name = names.find((each) => !this.declared.has(each));
      if (
        name !== undefined &&
        !effects.some(({ kind }) => kind === 'run' || kind === 'install' || kind === 'variable')
      )
        effects.push({ kind: 'run', origin: 'variable', name, path: showMarkers(cwd), match: 'exact' });
    }
  }
}

/** Such as `PSQLRC` or `TAR_READER_OPTIONS`: an option by another route, which escalates as an unknown option does. */
function settingTest(program: string): (name: string) => boolean {
  if (EVERYDAY_WORD.test(program)) return () => false;
  const prefix = program.toUpperCase().replace(/\d+$/, '');
  return (name) => name.toUpperCase().startsWith(prefix) && /^(_|RC|OPT|CONF|HOME)/i.test(name.slice(prefix.length));
}

function variableTypesOf({ variables = {} }: Program): ReadonlyMap<string, ArgumentType> {
  return new Map(Object.entries(variables).flatMap(([names, type]) => names.split(/\s+/).map((name) => [name, type])));
}

/** It runs none of the project's code, which the variable might be meant for. */
function isOnlyItself(effects: readonly Effect[]): boolean {
  return !effects.some(({ kind }) => kind === 'run');
}
