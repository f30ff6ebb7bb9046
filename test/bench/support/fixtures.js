import { cpSync } from 'node:fs';
import { tempFolder } from '@shellgate/test-support/folders';
import { tempRepository } from '@shellgate/test-support/hooks';
import { createGate } from '../../../dist/index.js';
import { many, SECRET } from './features.js';

/** What the features share at one size. Each is made on first need. */
export function fixturesFor(scale) {
  let workspace;
  let auditLog;
  return {
    scale,
    workspace: () => (workspace ??= makeWorkspace(scale)),
    async copyAuditLog(stateFolder) {
      auditLog ??= await makeAuditLog(scale);
      cpSync(auditLog, stateFolder, { recursive: true });
    },
  };
}

function makeWorkspace(scale) {
  const sources = many(1000 * scale, (n) => [`src/${n % (100 * scale)}/${n}.js`, `export const a = ${n};\n`]);
  const edited = many(10 * scale, (n) => [`lib/${n}.js`, `export const a = ${n};\n`]);
  const log = many(
    2000 * scale,
    (n) => `[${n}] compiled src/module.js in 12 ms, ${n % 100 ? 'no warnings' : SECRET}\n`,
  );
  return tempRepository(
    { ...Object.fromEntries([...sources, ...edited]), 'package.json': '{}', '.gitignore': '.env\n' },
    { '.env': `API_TOKEN=${SECRET}\n`, 'build.log': log.join('') },
  );
}

/** Only its oldest record has the code `unknown.program`. */
async function makeAuditLog(scale) {
  const home = tempFolder();
  const gate = createGate({ home, environment: {} });
  await gate.evaluate({ command: 'no-such-tool' });
  for (let batch = 0; batch < 10 * scale; batch++)
    await gate.evaluateBatch(many(1000, (n) => ({ command: `ls ${n}` })));
  await gate.close();
  return home;
}
