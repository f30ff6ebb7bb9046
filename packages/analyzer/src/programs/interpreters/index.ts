import type { Program } from '../../spec/index.ts';

export const INTERPRETERS: readonly Program[] = [];
