import { type Program, programsIn } from '../../spec/index.ts';
import * as archives from './archives.ts';
import * as creating from './creating.ts';
import * as find from './find.ts';
import * as listing from './listing.ts';
import * as modes from './modes.ts';
import * as moving from './moving.ts';
import * as remove from './remove.ts';
import * as xargs from './xargs.ts';

export const FILES: readonly Program[] = programsIn(archives, creating, find, listing, modes, moving, remove, xargs);
