import type { Program } from '../../spec/index.ts';

export const INFRASTRUCTURE: readonly Program[] = [];
