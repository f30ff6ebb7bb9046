import { type Program, programsIn } from '../../spec/index.ts';
import * as assistants from './assistants.ts';
import * as fileTools from './file-tools.ts';
import * as rtk from './rtk.ts';
import * as shellgate from './shellgate.ts';
import * as terminals from './terminals.ts';

export const AGENTS: readonly Program[] = programsIn(assistants, fileTools, rtk, shellgate, terminals);
