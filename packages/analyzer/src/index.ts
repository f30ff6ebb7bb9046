export type { Part } from './analysis.ts';
