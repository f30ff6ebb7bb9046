export { gateOptionsFrom, type ShellServerSettings, shellServerSettings } from './compatibility/settings.ts';
export { serveOverStdio } from './stdio.ts';
