import type { Program } from '../../spec/index.ts';

export const SHELL: readonly Program[] = [];
