// Requests per second of POST /evaluate, with its token check and audit record, beside a bare Hono route.
// Needs wrk and redis-server.
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { tempFolder } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { startRedis } from '@shellgate/test-support/redis';
import { startServer } from '@shellgate/test-support/server';
import { execa, execaNode } from 'execa';
import { Hono } from 'hono';

const ROUNDS = 5;
const STATIC = (n) => ({ command: `grep -rn TODO${n} src | head -20`, intent: 'find open work' });
const ESCALATED = (n) => ({ command: `frobnicate report-${n}.txt`, intent: 'check the report' });
const DISTINCT = 200;

if (process.argv[2] === 'bare') serveBareRoute();
else await compare();

function serveBareRoute() {
  const app = new Hono().post('/evaluate', async (c) => c.json({ verdict: 'GREEN', ...(await c.req.json()) }));
  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(port));
}

async function compare() {
  const [redis, model] = await Promise.all([startRedis(), startModelServer()]);
  const gate = await startServer({ env: { ...model.variables(), SHELLGATE_REDIS_URL: redis.url } });
  const bare = execaNode(fileURLToPath(import.meta.url), ['bare'], { reject: false });
  const [port] = await once(bare, 'message');
  const [statics, escalations] = [STATIC, ESCALATED].map((bodyOf) => scriptFor(bodyOf, gate.tokens.agent));
  try {
    for (let n = 0; n < DISTINCT; n++) await gate.request('POST', '/evaluate', { body: ESCALATED(n) });
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const bareHono = await rate(`http://127.0.0.1:${port}`, statics);
      const rates = { bareHono, static: await rate(gate.url, statics), cached: await rate(gate.url, escalations) };
      const isWarmUp = round === 0;
      if (!isWarmUp) rounds.push(rates);
    }
    if (model.requests.length !== DISTINCT) throw new Error('Some verdicts did not come from the cache.');
    console.table(rounds);
    const median = (ratioOf) => rounds.map(ratioOf).sort()[Math.floor(ROUNDS / 2)].toFixed(2);
    console.log(`Static verdicts: ${median((rates) => rates.static / rates.bareHono)} of the bare route's rate`);
    console.log(`Verdicts from Redis: ${median((rates) => rates.cached / rates.static)} of the static rate`);
  } finally {
    bare.kill();
    await gate.stop();
    await Promise.all([redis.stop(), model.close()]);
  }
}

/** A wrk script that sends distinct bodies in turn. */
function scriptFor(bodyOf, token) {
  const bodies = Array.from({ length: DISTINCT }, (_, n) => `[[${JSON.stringify(bodyOf(n))}]]`);
  const script = `wrk.headers.Authorization = "Bearer ${token}"
    local bodies, requests, n = { ${bodies} }, {}, 0
    function init() for i, body in ipairs(bodies) do requests[i] = wrk.format("POST", nil, nil, body) end end
    function request() n = n % #requests + 1; return requests[n] end`;
  return join(tempFolder({ 'post.lua': script }), 'post.lua');
}

async function rate(url, script) {
  const { stdout } = await execa('wrk', ['-t1', '-c32', '-d2s', '-s', script, `${url}/evaluate`]);
  if (stdout.includes('Non-2xx')) throw new Error(`Requests failed:\n${stdout}`);
  return Math.round(/Requests\/sec:\s+([\d.]+)/.exec(stdout)[1]);
}
