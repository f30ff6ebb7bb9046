import type { Program } from '../../spec/index.ts';

export const TEXT: readonly Program[] = [];
