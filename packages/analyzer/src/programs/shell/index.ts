import { type Program, programsIn } from '../../spec/index.ts';
import * as basics from './basics.ts';
import * as shells from './shells.ts';
import * as wrappers from './wrappers.ts';

export const SHELL: readonly Program[] = programsIn(basics, shells, wrappers);
