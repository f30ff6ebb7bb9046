import { readdirSync } from 'node:fs';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { compare, figures, lacks } from '../differential/compare.js';

// The other journeys need compilers, PostgreSQL and the public package registries.
const isFull = process.env.STRESS === 'full';
const folder = new URL('../differential/journeys/', import.meta.url);
const names = isFull ? readdirSync(folder) : ['git.js'];
const journeys = (await Promise.all(names.map((name) => import(new URL(name, folder).href)))).flatMap(
  (one) => one.default ?? [],
);
const rows = [];

describe.skipIf(missing('bwrap', 'git', 'make', 'setpriv'))(
  'a plain shell and the gate (needs bwrap, git, make, setpriv)',
  () => {
    for (const journey of journeys) {
      test.skipIf(lacks(journey.programs))(
        `${journey.name} (needs ${journey.programs.join(', ')})`,
        { timeout: 3_600_000 },
        async () => {
          const own = await compare(journey);
          rows.push(...own);
          const { unmended, surprises, ...counted } = figures(own);
          console.log(journey.name, counted);
          expect({ unmended, surprises }).toEqual({ unmended: [], surprises: [] });
        },
      );
    }

    test.skipIf(journeys.some(({ programs }) => lacks(programs)))(
      '99% agree, and at most 3% are stopped needlessly',
      () => {
        const { commands, different, stoppedNeedlessly } = figures(rows);
        console.log(
          `${commands} commands, ${different.length} different, ${stoppedNeedlessly.length} stopped needlessly`,
        );
        expect(commands).toBeGreaterThanOrEqual(isFull ? 300 : 40);
        expect(different.length / commands).toBeLessThanOrEqual(0.01);
        expect(stoppedNeedlessly.length / commands).toBeLessThanOrEqual(0.03);
      },
    );
  },
);
