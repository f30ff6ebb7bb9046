import { type Program, programsIn } from '../../spec/index.ts';
import * as git from './git/index.ts';

export const VERSION_CONTROL: readonly Program[] = programsIn(git);
