import { type Program, programsIn } from '../../../spec/index.ts';
import * as cargo from './cargo.ts';
import * as tools from './tools.ts';

export const RUST: readonly Program[] = programsIn(tools, cargo);
