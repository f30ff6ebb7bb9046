import { type GateOptions, loadSettings } from './config/load-settings.ts';
import { openGate } from './open-gate.ts';
import type { Gate } from './port.ts';
import { Resources } from './resources.ts';

/** The whole pipeline, in this process. It checks the settings at once, and opens everything else on first need. */
export function createGate(options?: GateOptions): Gate {
  return openGate(new Resources(loadSettings(options)));
}
