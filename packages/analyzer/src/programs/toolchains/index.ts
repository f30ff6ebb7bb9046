import type { Program } from '../../spec/index.ts';
import { DATABASES } from './databases/index.ts';
import { GO } from './go/index.ts';
import { JAVASCRIPT } from './javascript/index.ts';
import { JVM } from './jvm/index.ts';
import { NATIVE } from './native/index.ts';
import { OTHERS } from './others/index.ts';
import { PYTHON } from './python/index.ts';
import { RUST } from './rust/index.ts';
import { TASKS } from './tasks/index.ts';

export const TOOLCHAINS: readonly Program[] = [
  DATABASES,
  GO,
  JAVASCRIPT,
  JVM,
  NATIVE,
  OTHERS,
  PYTHON,
  RUST,
  TASKS,
].flat();
