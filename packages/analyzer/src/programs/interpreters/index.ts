import { type Program, programsIn } from '../../spec/index.ts';
import * as awk from './awk.ts';
import * as sed from './sed.ts';

export const INTERPRETERS: readonly Program[] = programsIn(sed, awk);
