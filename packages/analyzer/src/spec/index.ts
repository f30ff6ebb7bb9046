// Everything that a program's spec is written with.
export * from '../claims.ts';
export * from '../words/stream.ts';
export * from '../words/urls.ts';
export * from '../words/word.ts';
export * from './acts.ts';
export * from './argument-types.ts';
export * from './shapes.ts';
export * from './spec.ts';
