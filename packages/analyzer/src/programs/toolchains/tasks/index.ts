import { type Program, programsIn } from '../../../spec/index.ts';
import * as make from './make.ts';
import * as shellTools from './shell-tools.ts';
import * as taskRunners from './task-runners.ts';
import * as versionManagers from './version-managers.ts';

export const TASKS: readonly Program[] = programsIn(versionManagers, make, shellTools, taskRunners);
