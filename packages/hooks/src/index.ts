export { allowOnce } from './allow-once.ts';
export { HOSTS, hostNamed } from './hosts/index.ts';
export type { AgentHost } from './hosts/port.ts';
export {
  applyChange,
  type Inspection,
  inspect,
  planChange,
  type SettingsChange,
  settingsFile,
} from './install/install.ts';
export { isRoutingSet, routingObstacle } from './install/routing.ts';
