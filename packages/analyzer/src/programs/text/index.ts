import { type Program, programsIn } from '../../spec/index.ts';
import * as sort from './sort.ts';
import * as viewers from './viewers.ts';

export const TEXT: readonly Program[] = programsIn(sort, viewers);
