import { type Program, programsIn } from '../../../spec/index.ts';
import * as buildTools from './build-tools.ts';
import * as java from './java.ts';

export const JVM: readonly Program[] = programsIn(java, buildTools);
