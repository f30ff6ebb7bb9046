import type { Inspector } from '../machine/trace.ts';
import { inspector } from './inspect.ts';
import { javascript } from './javascript/dialect.ts';
import { python } from './python/dialect.ts';

export { skimCompiled } from './compiled/skim.ts';
export { inspectUnparsed } from './one-liners/suspects.ts';
export const inspectPython: Inspector = inspector(python);
export const inspectJavaScript: Inspector = inspector(javascript);
