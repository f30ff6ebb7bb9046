import { type Program, programsIn } from '../../spec/index.ts';
import * as awk from './awk.ts';
import * as editors from './editors.ts';
import * as node from './node.ts';
import * as oneLiners from './one-liners.ts';
import * as python from './python.ts';
import * as sed from './sed.ts';

export const INTERPRETERS: readonly Program[] = programsIn(sed, awk, python, node, oneLiners, editors);
