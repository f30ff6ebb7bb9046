import type { Program } from '../../spec/index.ts';

export const VERSION_CONTROL: readonly Program[] = [];
