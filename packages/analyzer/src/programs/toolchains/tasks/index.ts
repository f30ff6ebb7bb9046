import { type Program, programsIn } from '../../../spec/index.ts';
import * as versionManagers from './version-managers.ts';

export const TASKS: readonly Program[] = programsIn(versionManagers);
