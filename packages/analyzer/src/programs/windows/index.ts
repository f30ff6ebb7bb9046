import { type Program, programsIn } from '../../spec/index.ts';
import * as builtins from './builtins.ts';
import * as files from './files.ts';
import * as shells from './shells.ts';
import * as system from './system.ts';

/** These can be started on any platform. */
export const WINDOWS_SHELLS: readonly Program[] = programsIn(shells);
/** Kept apart from the other programs, since many of the names mean something else outside Windows. */
export const WINDOWS_PROGRAMS: ReadonlyMap<string, Program> = byName(programsIn(files, system));
export const CMD_BUILTINS: ReadonlyMap<string, Program> = byName(programsIn(builtins));

function byName(programs: readonly Program[]): Map<string, Program> {
  return new Map(programs.flatMap((spec) => spec.names.map((name) => [name, spec] as const)));
}
