import type { Program } from '../../spec/index.ts';
import { WINDOWS_PROGRAMS } from './index.ts';

export function windowsProgram(name: string): Program | undefined {
  return WINDOWS_PROGRAMS.get(name);
}
