import type { Program } from '../../spec/index.ts';
import { GO } from './go/index.ts';
import { JAVASCRIPT } from './javascript/index.ts';
import { TASKS } from './tasks/index.ts';

export const TOOLCHAINS: readonly Program[] = [GO, JAVASCRIPT, TASKS].flat();
