// What the other packages use of the client. `index.ts` is published, so it cannot hold these.
export { executionText } from './shell/text.ts';
