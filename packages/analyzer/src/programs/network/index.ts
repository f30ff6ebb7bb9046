import type { Program } from '../../spec/index.ts';

export const NETWORK: readonly Program[] = [];
