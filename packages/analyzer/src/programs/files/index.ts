import type { Program } from '../../spec/index.ts';

export const FILES: readonly Program[] = [];
