import type { Program } from '../../spec/index.ts';

export const SYSTEM: readonly Program[] = [];
