import { type Program, programsIn } from '../../spec/index.ts';
import * as embedded from './embedded.ts';
import * as mongo from './mongo.ts';
import * as mysql from './mysql.ts';
import * as otherClients from './other-clients.ts';
import * as postgres from './postgres.ts';
import * as redis from './redis.ts';

export const DATABASES: readonly Program[] = programsIn(embedded, mongo, mysql, postgres, redis, otherClients);
