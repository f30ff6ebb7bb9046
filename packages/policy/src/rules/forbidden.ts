export interface Pattern {
  readonly source: string;
  test(text: string): boolean;
}

/** The flag that selects V8's non-backtracking engine, so that no pattern of an operator's can stall the service. */
const LINEAR: string = 'l';

/** Throws a SyntaxError for a pattern that is not valid, or that cannot be matched in linear time. */
export function patternOf(source: string): Pattern {
  process.getBuiltinModule('node:v8').setFlagsFromString('--enable-experimental-regexp-engine');
  const expression = new RegExp(source, LINEAR);
  return { source, test: (text) => expression.test(text) };
}
