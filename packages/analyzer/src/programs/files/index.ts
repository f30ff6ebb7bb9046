import { type Program, programsIn } from '../../spec/index.ts';
import * as remove from './remove.ts';
import * as xargs from './xargs.ts';

export const FILES: readonly Program[] = programsIn(remove, xargs);
