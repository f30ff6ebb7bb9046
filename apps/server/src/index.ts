export { type AppParts, createApp } from './app.ts';
export { type RunningServer, startServer } from './start.ts';
