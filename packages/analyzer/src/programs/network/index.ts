import { type Program, programsIn } from '../../spec/index.ts';
import * as copy from './copy.ts';
import * as curl from './curl.ts';
import * as downloaders from './downloaders.ts';
import * as probes from './probes.ts';
import * as sockets from './sockets.ts';
import * as ssh from './ssh.ts';
import * as sshKeys from './ssh-keys.ts';

export const NETWORK: readonly Program[] = programsIn(curl, downloaders, ssh, sshKeys, copy, sockets, probes);
