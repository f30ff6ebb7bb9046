import type { Program } from '../../spec/index.ts';

export const TOOLCHAINS: readonly Program[] = [];
