export { gateOptionsFrom, shellServerSettings } from './compatibility/settings.ts';
export { serveOverStdio } from './stdio.ts';
