import { programFinder } from '../spec/finder.ts';
import { type Program, programsIn } from '../spec/index.ts';
import { AGENTS } from './agents/index.ts';
import { DATABASES } from './databases/index.ts';
import { FILES } from './files/index.ts';
import { INFRASTRUCTURE } from './infrastructure/index.ts';
import { INTERPRETERS } from './interpreters/index.ts';
import { MEDIA } from './media/index.ts';
import { NETWORK } from './network/index.ts';
import * as agentWorkflow from './packs/agent-workflow.ts';
import { SHELL } from './shell/index.ts';
import { SYSTEM } from './system/index.ts';
import { TEXT } from './text/index.ts';
import { TOOLCHAINS } from './toolchains/index.ts';
import { VERSION_CONTROL } from './version-control/index.ts';
import { WINDOWS_SHELLS } from './windows/index.ts';

export const PROGRAMS: readonly Program[] = [
  TEXT,
  FILES,
  MEDIA,
  SHELL,
  VERSION_CONTROL,
  TOOLCHAINS,
  INTERPRETERS,
  INFRASTRUCTURE,
  DATABASES,
  NETWORK,
  SYSTEM,
  AGENTS,
  WINDOWS_SHELLS,
  programsIn(agentWorkflow),
].flat();

export const builtInProgram: (name: string) => Program | undefined = programFinder(PROGRAMS);
