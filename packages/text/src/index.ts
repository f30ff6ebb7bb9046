export * from './redactor.ts';
export * from './visible.ts';
