import { createRedactor } from '@shellgate/text';
import { expect, test } from 'vitest';
import { redactMarked } from '../../src/verdicts/redaction.ts';
import { auditOf, deployment, PATIENT, RISKY } from '../support/gates.js';

const SECRET = 'the-agents-own-token';

test('a secret reaches neither the card, the audit log nor the answer, and the real one runs', PATIENT, async () => {
  const { gate, home, read } = deployment({ tokens: { agent: SECRET } });
  const execution = await gate.execute({
    command: `echo ${SECRET} $DB_PASSWORD > kept; ${RISKY}; no-such-${SECRET}; sort --no-such-$DB_PASSWORD 2>/dev/null`,
    intent: SECRET,
    stdin: SECRET,
    env: { DB_PASSWORD: 'hunter2hunter2' },
  });
  const argv = await gate.execute({
    command: ['no-such-tool', '--password', 'hunter2hunter2'],
    intent: 'use hunter2hunter2',
  });
  const cards = await gate.listApprovals();
  await gate.approve(execution.id, { comment: SECRET, grant: { minutes: 1 } });
  const shown = [execution, argv, cards, await gate.wait(execution.id), await gate.listGrants(), await auditOf(home)];
  expect(JSON.stringify(shown)).not.toMatch(/agents-own|hunter2/);
  expect(read('kept')).toBe(`${SECRET} hunter2hunter2\n`);
});

test.each([
  [`echo ${SECRET}; «rm x»; echo ${SECRET}`, 'rm x'],
  [`ls; «send ${SECRET}»; ls`, 'send [REDACTED]'],
  ['API_TOKEN=abcdef123456 «deploy now»', 'deploy now'],
  ['«plain»', 'plain'],
])('the span in %s follows its text', (marked, expected) => {
  const span = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const { commandText, findings } = redactMarked(marked.replace(/[«»]/g, ''), [{ span }], createRedactor([SECRET]));
  expect(commandText.slice(...findings[0].span)).toBe(expected);
});

test("a call's own secret-like variables are hidden in its output, and no others", PATIENT, async () => {
  const { gate, home } = deployment({
    files: { 'show.cjs': 'for (const n of process.argv.slice(2)) console.log(process.env[n])' },
  });
  const env = {
    API_TOKEN: 'plain-looking',
    db_password: 'two words; $x',
    SIGNING_KEY: 'line-one\nline-two',
    MODE: 'visible',
  };
  const { id } = await gate.execute({ command: `node show.cjs ${Object.keys(env).join(' ')}`, env });
  await gate.approve(id);
  const { result } = await gate.wait(id);
  expect(result.stdout).toBe(`${'[REDACTED]\n'.repeat(4)}visible\n`);
  expect(JSON.stringify(await auditOf(home))).not.toMatch(/plain-looking|two words|line-one/);
  expect((await gate.execute({ command: 'echo plain-looking' })).result.stdout).toBe('plain-looking\n');
});

test('a secret that holds half a character is still judged', PATIENT, async () => {
  const verdict = await deployment().gate.evaluate({ command: 'no-such-tool --password=abcdef\ud800ghi' });
  expect(verdict.verdict).toBe('YELLOW');
});
