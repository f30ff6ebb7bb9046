import { type Program, programsIn } from '../../spec/index.ts';
import * as gh from './forges/gh.ts';
import * as glab from './forges/glab.ts';
import * as git from './git/index.ts';
import * as otherSystems from './other-systems.ts';

export const VERSION_CONTROL: readonly Program[] = programsIn(git, gh, glab, otherSystems);
