import { type Program, programsIn } from '../../spec/index.ts';
import * as archives from './archives.ts';
import * as compressors from './compressors.ts';
import * as creating from './creating.ts';
import * as fd from './fd.ts';
import * as find from './find.ts';
import * as listing from './listing.ts';
import * as modes from './modes.ts';
import * as moving from './moving.ts';
import * as names from './names.ts';
import * as remove from './remove.ts';
import * as tar from './tar.ts';
import * as xargs from './xargs.ts';

export const FILES: readonly Program[] = programsIn(
  archives,
  compressors,
  creating,
  fd,
  find,
  listing,
  modes,
  moving,
  names,
  remove,
  tar,
  xargs,
);
