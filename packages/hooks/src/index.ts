export { allowOnce } from './allow-once.ts';
export { HOSTS, hostNamed } from './hosts/index.ts';
export type { Host } from './hosts/port.ts';
export { applyChange, type Change, type Inspection, inspect, planChange, settingsFile } from './install/install.ts';
export { isRoutingSet, routingObstacle } from './install/routing.ts';
