import { Settings } from '@shellgate/protocol';
import { VARIABLES } from '@shellgate/protocol/plain';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { CODES } from '../src/index.ts';

// These write the files too: run `pnpm exec vitest run --update` in this package.

const HEADINGS = {
  allow: 'Allowed (GREEN)',
  escalate: 'Escalated (the model decides; YELLOW without one)',
  ask: 'Asked (YELLOW)',
  deny: 'Denied (RED)',
};
const CONTAINABLE = '. Allowed when [contained](defaults.md#contained-commands)';

test('docs/codes.md lists every code', async () => {
  const sections = Object.entries(HEADINGS).map(([outcome, heading]) => {
    const rows = Object.entries(CODES)
      .filter(([, entry]) => entry.outcome === outcome)
      .map(
        ([code, { about, containable, suggestion = '' }]) =>
          `| \`${code}\` | ${about}${containable ? CONTAINABLE : ''} | ${suggestion} |`,
      );
    return [`## ${heading}`, '', '| Code | Meaning | Safer way |', '| --- | --- | --- |', ...rows].join('\n');
  });
  const introduction =
    '# Codes\n\nLook up here the code that ends a verdict, such as `git.clean`. A [rule](policy.md#rules) can name a code to change its\noutcome. The codes are grouped by what the default [profile](policy.md#profiles) does with them. Three more come\nfrom [what people decided](approvals.md): `grant.allowed`, `session.already-rejected` and `session.paused`. This page is generated\nfrom `packages/policy/src/codes.ts`.';
  await expect(`${[introduction, ...sections].join('\n\n')}\n`).toMatchFileSnapshot('../../../docs/codes.md');
});

test('docs/policy.schema.json describes the policy file', async () => {
  const schema = z.toJSONSchema(Settings.omit({ tokens: true }), { io: 'input', override: alsoAsOneValue });
  for (const { setting } of Object.values(VARIABLES).filter(({ secret }) => secret)) {
    const keys = setting.split('.');
    delete keys.slice(0, -1).reduce((node, key) => node?.properties[key], schema)?.properties[keys.at(-1)];
  }
  await expect(`${JSON.stringify({ title: 'shellgate policy file', ...schema }, null, 2)}\n`).toMatchFileSnapshot(
    '../../../docs/policy.schema.json',
  );
});

/** A list that is preprocessed may also be written as its only entry. */
function alsoAsOneValue({ zodSchema, jsonSchema }) {
  if (jsonSchema.type !== 'array' || !zodSchema.safeParse(jsonSchema.items.enum?.[0] ?? 'x').success) return;
  const { type, items, minItems } = jsonSchema;
  for (const key of ['type', 'items', 'minItems']) delete jsonSchema[key];
  jsonSchema.anyOf = [items, { type, items, minItems }];
}
