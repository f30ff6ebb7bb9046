import { type Program, programsIn } from '../../../spec/index.ts';
import * as binaryTools from './binary-tools.ts';
import * as buildSystems from './build-systems.ts';
import * as compilers from './compilers.ts';
import * as debuggers from './debuggers.ts';

export const NATIVE: readonly Program[] = programsIn(debuggers, buildSystems, compilers, binaryTools);
