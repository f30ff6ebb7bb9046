import { type Program, programsIn } from '../../../spec/index.ts';
import * as building from './building.ts';
import * as bun from './bun.ts';
import * as deno from './deno.ts';
import * as linting from './linting.ts';
import * as npm from './npm.ts';
import * as packageRunners from './package-runners.ts';
import * as pnpm from './pnpm.ts';
import * as scriptHelpers from './script-helpers.ts';
import * as testing from './testing.ts';

export const JAVASCRIPT: readonly Program[] = programsIn(
  bun,
  scriptHelpers,
  building,
  testing,
  npm,
  packageRunners,
  pnpm,
  linting,
  deno,
);
