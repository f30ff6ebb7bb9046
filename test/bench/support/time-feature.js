// Times one feature through one interface at one size, as stdin says, and prints the result as JSON.
import { mkdirSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { median, timed } from '../timing.js';
import { FEATURES } from './features.js';
import { OPEN } from './ways-in.js';

const BUDGET_MS = 500;
const FEWEST_ROUNDS = 3;

const { feature, way, scale, home, workspace } = await json(process.stdin);
const { rules, prepare, work } = FEATURES[feature];
const env = { PATH: process.env.PATH, HOME: home, SHELL: '/bin/bash', SHELLGATE_HOME: `${home}/.shellgate` };
mkdirSync(env.SHELLGATE_HOME, { recursive: true, mode: 0o700 });
if (rules) writeFileSync(`${env.SHELLGATE_HOME}/policy.yaml`, JSON.stringify({ version: 1, rules: rules(scale) }));
process.chdir(workspace);

const via = await OPEN[way](env, workspace);
try {
  await prepare?.(via, scale);
  // The first round starts what is started on need, and takes the first checkpoint.
  await work(via, scale, 0);
  const times = [];
  const endsAt = performance.now() + BUDGET_MS;
  while (times.length < FEWEST_ROUNDS || performance.now() < endsAt)
    times.push(await timed(() => work(via, scale, times.length + 1)));
  console.log(JSON.stringify({ ms: median(times), peakMb: via.peakMb() }));
} finally {
  await via.close();
}
