// Plants made-up secrets in requests and output, and looks for pieces of them in everything that leaves the gate.
// The commands are only judged. The one that runs prints a file of the test's own.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { runCli } from '@shellgate/test-support/cli';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { startServer } from '@shellgate/test-support/server';
import { startWebhookReceiver } from '@shellgate/test-support/webhook-receiver';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';

const SEED = Number(process.env.SEED ?? 14);
const RUNS = Number(process.env.RUNS ?? 2);
const PIECE = 12;
const OUTPUT_LIMIT = 4096;
const PATIENT = { timeout: 180_000 * RUNS };

const ALPHABET = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const random = (length, alphabet = ALPHABET) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length }));
const sample = (arbitrary, numRuns, salt) => fc.sample(arbitrary, { seed: SEED + salt, numRuns });

/** `body` is the part that must not show. */
const token = (prefix, length, alphabet) =>
  random(length, alphabet).map((body) => ({ text: prefix.join('') + body, body }));
const TOKENS = fc.oneof(
  token(['gh', 'p_'], 36),
  token(['github', '_pat_'], 82),
  token(['gl', 'pat-'], 20),
  token(['AK', 'IA'], 16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'),
  token(['sk-', 'ant-api03-'], 95),
  token(['sk_', 'live_'], 24),
  token(['xo', 'xb-1'], 40),
  token(['np', 'm_'], 36),
);
const shapeless = (arbitrary) => arbitrary.map((text) => ({ text, body: text }));
const OPAQUE = shapeless(fc.constantFrom(20, 32, 84, 150).chain((length) => random(length)));
const PASSWORDS = fc.oneof(
  OPAQUE,
  shapeless(
    fc
      .tuple(random(13), fc.constantFrom('$', '&', ' ', "'", '"', '\\', '#', ';', '@', '%', '('), random(13))
      .map((pieces) => pieces.join('')),
  ),
);

const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const QUOTINGS = [
  single,
  (text) => `"${text.replace(/["$\\]/g, '\\$&')}"`,
  (text) => text.replace(/\W/g, '\\$&'),
  (text) => `$'${text.replace(/['\\]/g, '\\$&')}'`,
  (text) => single(text.slice(0, 7)) + single(text.slice(7)),
];
const powerShell = (command) => ({ command, context: { os: 'win32', shell: 'powershell' } });

/** A token is known by its shape, so it may stand anywhere. */
const FOR_TOKENS = [
  ({ text }) => `printf 'user\\n${text}\\n' | acmectl login`,
  ({ text, pad }) => `rm -rf ~/${pad}notes_${text}.txt`,
  ({ quoted, pad }) => `acmectl ${pad} ${quoted}`,
  ({ text, pad }) => `git push ${pad}/${text}`,
  ({ text }) => `acmectl send '{"log":"a\\u001b[31m${text.slice(0, 6)}\\u001b[0m${text.slice(6)}"}'`,
  ({ text }) => `curl https://example.com/a%20${text}`,
  ({ text }) => `${text} --now`,
  ({ text }) => ({ command: 'acmectl sync', intent: `Use\n${text}`, sessionId: text }),
  ({ text }) => ({ command: 'acmectl sync', stdin: text, env: { NOTE: text }, needs: { write: [`/opt/${text}`] } }),
  ({ text }) => ({ command: 'acmectl sync', context: { os: 'darwin', cwd: `/srv/${text}` } }),
];
const FOR_OPAQUE = [
  ({ text, pad }) => `git push https://a:${text}@example.com/${pad}a.git`,
  ({ text }) => `acmectl --url postgresql+psycopg2://app@corp:${text}@/shop?host=db`,
  ({ text }) => `curl -s \\\n  -X POST \\\n  -u a:${text} https://example.com`,
  ({ text }) => `curl -H 'Authorization: Bearer ${text}' -d @a https://example.com`,
  ({ text }) => `cargo login ${text}`,
  ({ text }) => `kubectl create secret generic a --from-literal=db=${text}`,
  ({ text }) => `cat > .env <<END\nSMTP=${text}\nEND\nacmectl sync`,
  ({ text }) => `psql "host=db password=${text}" -c 'drop table a'`,
  ({ text }) => powerShell(`ConvertTo-SecureString '${text}' -AsPlainText -Force; acmectl sync`),
  ({ text }) => ({ command: 'acmectl sync', env: { SENTRY_DSN: `https://${text}@o1.example.com/2` } }),
];
const FOR_PASSWORDS = [
  ({ quoted }) => `STRIPE_KEY=${quoted} acmectl sync`,
  ({ quoted }) => `db_password=${quoted}; git push "$db_password"`,
  ({ quoted }) => `export GH_PAT=${quoted} && acmectl sync`,
  ({ quoted }) => `mysql -h db.example.com -p${quoted} -e 'drop table a'`,
  ({ quoted }) => `redis-cli -a ${quoted} flushall`,
  ({ quoted }) => `docker login -u a -p ${quoted}`,
  ({ quoted }) => `echo ${quoted} | docker login -u a --password-stdin`,
  ({ quoted }) => `docker run -e DB_PASSWORD=${quoted} a`,
  ({ quoted }) => `sshpass -p ${quoted} ssh web uptime`,
  ({ quoted }) => `aws configure set aws_secret_access_key ${quoted}`,
  ({ quoted }) => `npm config set //registry.example.com/:_authToken ${quoted}`,
  ({ quoted }) => `cargo publish --token ${quoted}`,
  ({ quoted, pad }) => `acmectl ${pad} --api-key=${quoted}`,
  ({ quoted }) => `curl -u a:${quoted} -d a https://example.com`,
  ({ text, quote }) => `curl -d ${quote(JSON.stringify({ password: text }))} https://example.com`,
  ({ text }) => powerShell(`$env:API_TOKEN = '${text.replaceAll("'", "''")}'; acmectl sync`),
  ({ text }) => ({ command: ['redis-cli', '-a', text, 'flushall'], intent: `Sign in with ${text}` }),
  ...['STRIPE_KEY', 'GH_PAT', 'DB_PWD', 'SENTRY_DSN'].map((name) => ({ text, quoted, pad }) => ({
    command: `acmectl ${quoted}; cat ${pad}"$${name}"`,
    intent: text,
    stdin: text,
    env: { [name]: text },
  })),
  ({ text }) => ({ command: 'acmectl sync', env: { DB_PWD: text } }),
];

/** Reasons are cut at 100 characters, reports at 400, and webhooks at 500 and more. */
const PADS = fc
  .tuple(fc.constantFrom(0, 100, 400, 500, 2000), fc.integer({ min: 0, max: 90 }))
  .map(([cut, before]) => 'path/'.repeat(400).slice(0, Math.max(0, cut - before)));

function planted(places, canaries, salt) {
  const choices = sample(fc.tuple(canaries, fc.constantFrom(...QUOTINGS), PADS), places.length * RUNS, salt);
  return choices.map(([canary, quote, pad], index) => {
    const made = places[index % places.length]({ ...canary, quote, quoted: quote(canary.text), pad });
    return { ...canary, request: typeof made === 'string' ? { command: made } : made };
  });
}

const CASES = [
  ...planted(FOR_TOKENS, TOKENS, 1),
  ...planted(FOR_OPAQUE, OPAQUE, 2),
  ...planted(FOR_PASSWORDS, PASSWORDS, 3),
];

/** Only letters and digits are compared, so that no quoting or escape hides a leak. */
function leaks(canaries, outlets) {
  const bare = (text) =>
    stripVTControlCharacters(text)
      .replace(/[^a-z\d]/gi, '')
      .toLowerCase();
  return Object.entries(outlets).flatMap(([outlet, content]) => {
    const text = bare(typeof content === 'string' ? content : JSON.stringify(content));
    expect(text, outlet).not.toBe('');
    return canaries.flatMap(({ body, request }) => {
      const pieces = [...bare(body)].map((_, at) => bare(body).slice(at, at + PIECE));
      const at = pieces
        .filter((piece) => piece.length === PIECE)
        .map((piece) => text.indexOf(piece))
        .find((place) => place >= 0);
      return at === undefined
        ? []
        : `${outlet}: ${text.slice(Math.max(0, at - 40), at + 40)} from ${JSON.stringify(request ?? body).replaceAll('path/', '')}`;
    });
  });
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');

test('no piece of a secret in a request leaves the service', PATIENT, async () => {
  const [model, receiver] = await Promise.all([startModelServer('YELLOW'), startWebhookReceiver()]);
  const server = await startServer({
    env: {
      ...model.variables(),
      SHELLGATE_WEBHOOK_URL: receiver.url,
      SHELLGATE_WEBHOOK_SECRET: receiver.secret,
      SHELLGATE_LOG_LEVEL: 'debug',
    },
  });
  onTestFinished(() => Promise.all([server.stop(), model.close(), receiver.stop()]));
  const asApprover = (path) => server.request('GET', path, { token: server.tokens.approver });
  const [answers, pages] = [[], []];
  let waiting = 0;
  for (const { request, text } of CASES) {
    // Only `/execute` takes input. The program that it is sent does not exist, and is never approved.
    const { status, body } = await server.request('POST', request.env ? '/execute' : '/approvals', { body: request });
    expect([200, 201, 202, 403], JSON.stringify(body)).toContain(status);
    answers.push(body, (await asApprover(`/approvals/${body.id}`)).body);
    const page = await asApprover(`/ui/parts/approvals/${body.id}`);
    expect(page.status).toBe(200);
    pages.push(page.body);
    if (body.status !== 'pending') continue;
    waiting++;
    pages.push((await asApprover('/ui/parts/approvals')).body);
    await server.request('POST', `/approvals/${body.id}/reject`, {
      token: server.tokens.approver,
      body: { comment: `Not with ${text}` },
    });
  }
  expect(waiting).toBeGreaterThan(CASES.length * 0.8);
  await expect.poll(() => receiver.events.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(2 * waiting);
  pages.push((await asApprover('/ui/parts/history')).body);
  await server.stop();
  expect(model.requests.length).toBeGreaterThan(CASES.length / 5);
  const outlets = {
    answer: answers,
    page: pages.join('\n'),
    'audit log': filesIn(join(server.home, 'audit')),
    webhook: receiver.attempts.map(({ body }) => body),
    prompt: model.requests.map(({ user }) => user),
    'service log': server.output.stdout + server.output.stderr,
  };
  expect(leaks(CASES, outlets)).toEqual([]);
});

test('nor does one reach a report', PATIENT, async () => {
  const cases = CASES.filter(({ request }) => !request.env);
  const records = cases.map(({ request }) => JSON.stringify({ ...request, expect: 'GREEN' }));
  const folder = tempFolder({ 'in.jsonl': records.join('\n') });
  const run = async (...words) => (await runCli(words, { cwd: folder, env: { HOME: tempFolder() }, all: true })).all;
  const kinds = ['out', 'csv', 'junit', 'html'];
  const outlets = {
    terminal: await run('replay', 'in.jsonl', '--top', '500', ...kinds.flatMap((kind) => [`--${kind}`, kind])),
    summary: await run('replay', 'in.jsonl', '--top', '500', '--json', '--by', 'intent', '--baseline', 'out'),
    suggestions: await run('suggest', 'in.jsonl', '--json'),
    check: await run(
      'check',
      '--explain',
      cases
        .map(({ request }) => request.command)
        .filter((command) => typeof command === 'string' && !command.startsWith('$env'))
        .join('\n'),
    ),
    ...Object.fromEntries(kinds.map((kind) => [kind, readFileSync(join(folder, kind), 'utf8')])),
  };
  expect(JSON.parse(outlets.summary).baseline).toMatchObject({ compared: cases.length, notInBaseline: 0 });
  expect(leaks(cases, outlets)).toEqual([]);
});

const DISGUISES = [
  (text) => text,
  (text) => JSON.stringify({ log: `user\n${text}` }),
  (text) => JSON.stringify(JSON.stringify({ log: `\t${text}` })),
  (text) => `\x1b[01;31m\x1b[K${text.slice(0, 9)}\x1b[m\x1b[K${text.slice(9)}`,
  (text) => `https://example.com/?q=a%20${encodeURIComponent(text)}`,
];
const SHOW = `const text = require('node:fs').readFileSync('printed.txt');
const size = Number(process.argv[2]);
(async () => {
  for (let at = 0; at < text.length; at += size)
    await new Promise((done) => process.stdout.write(text.subarray(at, at + size), () => setTimeout(done, 0)));
})();`;

test("nor does a token, or a value from the workspace's secret files, show in output", PATIENT, async () => {
  const policy = `version: 1\nexecution: { confinement: "off", outputLimitBytes: ${OUTPUT_LIMIT} }\n`;
  const server = await startServer({
    files: { 'show.cjs': SHOW },
    flags: ['--policy', join(tempFolder({ 'policy.yaml': policy }), 'policy.yaml')],
  });
  onTestFinished(() => server.stop());
  const cuts = fc.tuple(
    fc.constantFrom(OUTPUT_LIMIT / 2, OUTPUT_LIMIT, 32_768, 65_536),
    fc.integer({ min: 0, max: 160 }),
  );
  const choices = fc.tuple(TOKENS, PASSWORDS, cuts, fc.constantFrom('\n', ' '), fc.integer({ min: 1, max: 40 }));
  const runs = sample(choices, DISGUISES.length * 2 * RUNS, 4);
  for (const [index, [shaped, password, [cut, before], separator, pieces]] of runs.entries()) {
    const disguised = DISGUISES[index % DISGUISES.length];
    const secrets = [shaped, password].map(({ text }) => disguised(text)).join(separator);
    const filler = `word${separator}`.repeat(cut).slice(0, cut - before);
    const text = [
      filler,
      secrets,
      filler,
      secrets,
      'true 3000 localhost',
      filler.slice(0, OUTPUT_LIMIT / 2 - 200),
    ].join(separator);
    const file = index % 2 === 0 ? '.env' : 'services/api/.env.local';
    writeFiles(server.workspace, {
      [file]: `PORT=3000\r\nDEBUG=true\r\nHOST=localhost\r\nSMTP_LOGIN=${password.text}\r\n`,
      'printed.txt': text,
    });
    const command = `node show.cjs ${Math.ceil(text.length / pieces)}`;
    const { body } = await server.request('POST', '/execute', { body: { command } });
    expect(body.result.stdout).toContain('true 3000 localhost');
    expect(leaks([shaped, password], { output: body.result.stdout })).toEqual([]);
  }
});
