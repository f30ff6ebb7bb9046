import { type Program, programsIn } from '../../spec/index.ts';
import * as comparing from './comparing.ts';
import * as encodings from './encodings.ts';
import * as filters from './filters.ts';
import * as search from './search.ts';
import * as sort from './sort.ts';
import * as structured from './structured.ts';
import * as values from './values.ts';
import * as viewers from './viewers.ts';

export const TEXT: readonly Program[] = programsIn(
  comparing,
  encodings,
  filters,
  search,
  sort,
  structured,
  values,
  viewers,
);
