// What a hook loads only on need. It is bundled apart from the hook, so only plain data may pass between them.
export { loadSettings } from '@shellgate/gate/config/load-settings';
export { askModel } from './model.ts';
export { approversFor, serverVerdict } from './server.ts';
