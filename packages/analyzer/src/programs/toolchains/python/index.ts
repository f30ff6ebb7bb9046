import { type Program, programsIn } from '../../../spec/index.ts';
import * as building from './building.ts';
import * as environments from './environments.ts';
import * as formatting from './formatting.ts';
import * as linting from './linting.ts';
import * as pip from './pip.ts';
import * as pipTools from './pip-tools.ts';
import * as pipx from './pipx.ts';
import * as projectManagers from './project-managers.ts';
import * as testing from './testing.ts';
import * as uv from './uv.ts';
import * as web from './web.ts';

export const PYTHON: readonly Program[] = programsIn(
  web,
  building,
  projectManagers,
  testing,
  pip,
  uv,
  linting,
  environments,
  formatting,
  pipTools,
  pipx,
);
