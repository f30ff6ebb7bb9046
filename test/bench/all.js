// Runs every benchmark in turn, or those that are named: npm run bench -- verdict http
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const available = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.js') && !['all.js', 'timing.js'].includes(file))
  .map((file) => file.slice(0, -'.js'.length));
const asked = process.argv.slice(2);

for (const name of asked.length > 0 ? asked : available) {
  console.log(`\n== ${name}`);
  const { status } = spawnSync(process.execPath, [new URL(`${name}.js`, import.meta.url).pathname], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
