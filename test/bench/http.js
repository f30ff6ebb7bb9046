// Requests per second of POST /evaluate, with its token check and audit record, beside a bare Hono route. Needs wrk.
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { tempFolder } from '@shellgate/test-support/folders';
import { startServer } from '@shellgate/test-support/server';
import { execa, execaNode } from 'execa';
import { Hono } from 'hono';

const ROUNDS = 5;
const BODY = JSON.stringify({ command: 'grep -rn TODO src | head -20', intent: 'find open work' });

if (process.argv[2] === 'bare') serveBareRoute();
else await compare();

function serveBareRoute() {
  const app = new Hono().post('/evaluate', async (c) => c.json({ verdict: 'GREEN', ...(await c.req.json()) }));
  serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) => process.send(port));
}

async function compare() {
  const gate = await startServer();
  const bare = execaNode(fileURLToPath(import.meta.url), ['bare'], { reject: false });
  const [port] = await once(bare, 'message');
  const script = `wrk.method = "POST"\nwrk.body = [[${BODY}]]\nwrk.headers.Authorization = "Bearer ${gate.tokens.agent}"`;
  const scriptFile = join(tempFolder({ 'post.lua': script }), 'post.lua');

  async function rate(url) {
    const { stdout } = await execa('wrk', ['-t1', '-c32', '-d2s', '-s', scriptFile, `${url}/evaluate`]);
    if (stdout.includes('Non-2xx')) throw new Error(`Requests failed:\n${stdout}`);
    return Math.round(/Requests\/sec:\s+([\d.]+)/.exec(stdout)[1]);
  }

  try {
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const [bareHono, shellgate] = [await rate(`http://127.0.0.1:${port}`), await rate(gate.url)];
      const isWarmUp = round === 0;
      if (!isWarmUp) rounds.push({ bareHono, shellgate, ratio: Number((shellgate / bareHono).toFixed(2)) });
    }
    console.table(rounds);
    console.log(`Median ratio: ${rounds.map(({ ratio }) => ratio).sort()[Math.floor(ROUNDS / 2)]}`);
  } finally {
    bare.kill();
    await gate.stop();
  }
}
