// Judges the requests on stdin in turn, and prints the microseconds that each took.
import { json } from 'node:stream/consumers';
import { tempFolder } from '@shellgate/test-support/folders';
import { createGate } from '../../../dist/index.js';

const { requests, workspaces } = await json(process.stdin);
const gate = createGate({ home: tempFolder(), workspaces, environment: {} });
const times = [];
for (const request of requests) {
  const start = performance.now();
  await gate.evaluate(request);
  times.push((performance.now() - start) * 1000);
}
await gate.close();
console.log(JSON.stringify(times));
