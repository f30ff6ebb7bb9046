import { type Program, programsIn } from '../../../spec/index.ts';
import * as migrations from './migrations.ts';

export const DATABASES: readonly Program[] = programsIn(migrations);
