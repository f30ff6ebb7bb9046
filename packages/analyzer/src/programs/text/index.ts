import { type Program, programsIn } from '../../spec/index.ts';
import * as comparing from './comparing.ts';
import * as encodings from './encodings.ts';
import * as filters from './filters.ts';
import * as pagers from './pagers.ts';
import * as patches from './patches.ts';
import * as search from './search.ts';
import * as sort from './sort.ts';
import * as structured from './structured.ts';
import * as tables from './tables.ts';
import * as values from './values.ts';
import * as viewers from './viewers.ts';
import * as writers from './writers.ts';

export const TEXT: readonly Program[] = programsIn(
  comparing,
  encodings,
  filters,
  pagers,
  patches,
  search,
  sort,
  structured,
  tables,
  values,
  viewers,
  writers,
);
