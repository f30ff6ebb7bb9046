import type { Program } from '../../spec/index.ts';

export const AGENTS: readonly Program[] = [];
