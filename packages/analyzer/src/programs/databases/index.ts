import type { Program } from '../../spec/index.ts';

export const DATABASES: readonly Program[] = [];
