export { viewingLink } from './auth/viewing-link.ts';
export { type RunningServer, startServer } from './start.ts';
