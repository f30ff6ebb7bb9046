import { type Program, programsIn } from '../../spec/index.ts';
import * as basics from './basics.ts';
import * as launchers from './launchers.ts';
import * as printing from './printing.ts';
import * as privilege from './privilege.ts';
import * as shells from './shells.ts';
import * as wrappers from './wrappers.ts';

export const SHELL: readonly Program[] = programsIn(basics, launchers, printing, privilege, shells, wrappers);
