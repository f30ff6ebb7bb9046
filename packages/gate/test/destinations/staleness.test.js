import { questionKey } from '@shellgate/judge';
import { removeTempFolders, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { cardFor } from '../../src/card/card.ts';
import { createGate } from '../../src/index.ts';
import { auditOf, PATIENT } from '../support/gates.js';
import { kubeconfig, TOKEN, withRepository } from './support.js';

afterAll(removeTempFolders);
afterAll(vi.unstubAllEnvs);

/** Its approvals are for commands that their caller would run, so nothing runs here. */
function gated(policy) {
  const made = withRepository({ home: { '.kube/config': kubeconfig('staging') }, files: { 'k8s.yaml': 'a' }, policy });
  vi.stubEnv('HOME', made.home);
  vi.stubEnv('KUBECONFIG', '');
  const gate = createGate({ home: made.settings.home, workspaces: [made.folder], environment: {} });
  onTestFinished(() => gate.close());
  const request = (command) => ({ command, sessionId: 's', context: { cwd: made.folder } });
  return {
    ...made,
    gate,
    ask: async (command) => (await gate.requestApproval(request(command))).id,
    colour: async (command) => (await gate.evaluate(request(command))).verdict,
    useContext: (name) => writeFiles(made.home, { '.kube/config': kubeconfig(name) }),
  };
}

describe.skipIf(missing('git', 'bash'))('when the destination changes (needs git)', PATIENT, () => {
  const APPLY = 'kubectl apply -f k8s.yaml';

  test.each([
    ['git push', ({ shell }) => shell('git checkout -q main'), 'the branch main on origin'],
    ['git push', ({ shell }) => shell('git remote set-url origin ~/fork'), '/fork'],
    ['git push', ({ shell }) => shell('git commit -qm more --allow-empty'), 'other commits'],
    [APPLY, ({ useContext }) => useContext('live'), 'the cluster prod-eu'],
    ['kubectl get pods', ({ useContext }) => useContext('live'), 'the cluster prod-eu'],
  ])('an approval of `%s` goes stale', async (command, change, cause) => {
    const made = gated({ rules: [{ action: 'ask', target: '*' }] });
    const id = await made.ask(command);
    change(made);
    expect(await made.gate.approve(id)).toMatchObject({ status: 'stale', message: expect.stringContaining(cause) });
  });

  test('a grant covers later commits, and no other branch or cluster', async () => {
    const { gate, ask, colour, shell, useContext } = gated();
    for (const command of ['git push', APPLY]) await gate.approve(await ask(command), { grant: 'session' });
    shell('git commit -qm more --allow-empty');
    expect([await colour('git push'), await colour(APPLY)]).toEqual(['GREEN', 'GREEN']);
    shell('git checkout -q main');
    useContext('live');
    expect([await colour('git push'), await colour(APPLY)]).toEqual(['YELLOW', 'YELLOW']);
  });

  test("the model's cached verdict is for another question", async () => {
    const { evaluate, useContext } = gated();
    async function key() {
      const { verdict, context, scripts, commandText } = await evaluate('kubectl apply --unheard-of -f k8s.yaml');
      const { effects } = verdict;
      return questionKey({ profile: 'development', command: commandText, context, findings: [], effects, scripts });
    }
    const before = await key();
    expect(await key()).toBe(before);
    useContext('live');
    expect(await key()).not.toBe(before);
  });

  test('the card and the audit log name it, without credentials', async () => {
    const { gate, ask, settings } = gated();
    const approval = await gate.getApproval(await ask(`git push origin HEAD:main && ${APPLY}`));
    expect(cardFor(approval).effects.map(({ verb, object }) => `${verb} ${object}`)).toEqual(
      expect.arrayContaining([
        'Pushes to the branch main on origin (3 commits)',
        'Deploys kubectl apply, on the cluster staging-1 (context staging)',
      ]),
    );
    const records = await auditOf(settings.home);
    expect(records[0].destinations).toMatchObject([{ name: 'main' }, { name: 'staging-1' }]);
    expect(JSON.stringify([approval, records])).not.toContain(TOKEN);
  });

  test('an `argument` rule does not allow a named branch that lands on another', async () => {
    const { colour, shell } = gated({ rules: [{ action: 'allow', code: 'git.push', argument: 'agent/*' }] });
    expect(await colour('git push origin agent/fix')).toBe('GREEN');
    shell('git branch -qu origin/main; git config push.default upstream');
    expect(await colour('git push origin agent/fix')).toBe('YELLOW');
  });
});
