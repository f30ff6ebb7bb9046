import { readFileSync } from 'node:fs';
import { removeTempFolders } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, test } from 'vitest';
import { kubeconfig, withRepository } from './support.js';

afterAll(removeTempFolders);

const page = readFileSync(new URL('../../../../docs/policy.md', import.meta.url), 'utf8');
const recipes = /^## Recipes\n(.*?)^## /ms.exec(page)[1].split(/^### /m).slice(1);

describe.skipIf(missing('git', 'bash'))('the recipes in docs/policy.md (needs git)', { timeout: 60_000 }, () => {
  test.each(recipes.map((text) => [text.split('\n')[0], text]))('%s', async (_, text) => {
    const { judge } = withRepository({
      policy: /```yaml\n(.*?)```/s.exec(text)[1],
      home: { '.kube/config': kubeconfig('live') },
      files: { 'k8s.yaml': 'kind: Service', 'package.json': '{}', 'requirements.txt': 'flask' },
    });
    const rows = [...text.matchAll(/^\| `(.*)` \| (\w+) \|$/gm)].map(([, command, verdict]) => [command, verdict]);
    const judged = [];
    for (const [command] of rows) judged.push([command, (await judge(command)).verdict]);
    expect(rows.length).toBeGreaterThan(4);
    expect(judged).toEqual(rows);
  });
});
