// Each feature through each interface that offers it, at a usual size and at ten times that. Needs Linux and bubblewrap.
// Usage: node test/bench/interfaces.js [FEATURE or INTERFACE]...
import { tempFolder } from '@shellgate/test-support/folders';
import { execaNode } from 'execa';
import { FEATURES } from './support/features.js';
import { fixturesFor } from './support/fixtures.js';

const INTERFACES = ['library', 'http', 'mcp', 'hook', 'cli'];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in FEATURES) && !INTERFACES.includes(name));
if (unknown) throw new Error(`${unknown} is none of ${[...Object.keys(FEATURES), ...INTERFACES].join(', ')}`);
const picked = (names) =>
  names.some((name) => asked.includes(name)) ? names.filter((name) => asked.includes(name)) : names;
const columns = picked(INTERFACES);
const sizes = [1, 10].map(fixturesFor);

console.log('Each cell: ms at the usual size; how many times that at ten times the size; peak MB at the two sizes.\n');
printRow(['Feature', 'Usual size', ...columns]);
printRow(Array(columns.length + 2).fill('---'));
for (const name of picked(Object.keys(FEATURES))) {
  const { size, through } = FEATURES[name];
  const cells = [];
  for (const way of columns) cells.push(through.includes(way) ? await cellOf(name, way) : '');
  printRow([`\`${name}\``, size, ...cells]);
}

/** Each measurement has its own processes and state folder. */
async function cellOf(feature, way) {
  const results = [];
  for (const { scale, workspace, copyAuditLog } of sizes) {
    const home = tempFolder();
    if (FEATURES[feature].needsAuditLog) await copyAuditLog(`${home}/.shellgate`);
    const input = JSON.stringify({ feature, way, scale, home, workspace: workspace() });
    const { stdout } = await execaNode(new URL('support/time-feature.js', import.meta.url), { input, ipc: false });
    results.push(JSON.parse(stdout));
  }
  const [usual, large] = results;
  const megabytes = results.map(({ peakMb }) => Math.round(peakMb)).join(', ');
  return `${Number(usual.ms.toPrecision(2))}; ×${(large.ms / usual.ms).toFixed(1)}; ${megabytes}`;
}

function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`);
}
