import type { Program } from '../../spec/index.ts';
import { GO } from './go/index.ts';
import { JAVASCRIPT } from './javascript/index.ts';
import { PYTHON } from './python/index.ts';
import { RUST } from './rust/index.ts';
import { TASKS } from './tasks/index.ts';

export const TOOLCHAINS: readonly Program[] = [GO, JAVASCRIPT, PYTHON, RUST, TASKS].flat();
