import { type Program, programsIn } from '../../../spec/index.ts';
import * as go from './go.ts';
import * as tools from './tools.ts';

export const GO: readonly Program[] = programsIn(go, tools);
