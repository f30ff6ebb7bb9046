import { type Program, programsIn } from '../../spec/index.ts';
import * as disks from './disks.ts';
import * as machine from './machine.ts';
import * as macos from './macos.ts';
import * as networking from './networking.ts';
import * as packages from './packages.ts';
import * as processes from './processes.ts';
import * as services from './services.ts';

export const SYSTEM: readonly Program[] = programsIn(disks, machine, macos, networking, packages, processes, services);
