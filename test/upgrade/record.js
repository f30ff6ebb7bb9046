// Has a release write a state folder, and packs it for upgrade.test.js: node record.js RELEASE_CHECKOUT NAME
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeFiles } from '@shellgate/test-support/folders';
import { startModelServer } from '@shellgate/test-support/model-server';
import { execaNode } from 'execa';

const [release, name] = process.argv.slice(2);
const root = `/var/tmp/shellgate-${name}`;
const [home, workspace] = [join(root, 'state'), join(root, 'project')];
const POLICY = `version: 1
profile: development
execution: { confinement: "off" }
rules:
  - { action: deny, program: git, subcommand: commit, argument: --no-verify }
  - { action: ask, path: migrations, effect: [write, delete] }
programs:
  acme: { subcommands: { status: { effects: read-remote } } }
`;

rmSync(root, { recursive: true, force: true });
writeFiles(root, {
  'state/policy.yaml': POLICY,
  'project/notes.md': 'the only copy\n',
  'project/draft.md': 'first\n',
  'project/migrations/1.sql': '',
  'dataset.jsonl': '{"command":"no-such-tool","context":{"os":"linux","cwd":"/home/dev/project"},"expect":"GREEN"}\n',
});
execFileSync('git', ['init', '-q', '--template=', workspace]);

const { createGate } = await import(join(release, 'dist/index.js'));
const gate = createGate({ home, workspaces: [workspace], environment: {} });
const token = await gate.tokens.create({ name: 'builder', role: 'agent' });
const agent = gate.as(await gate.tokens.authenticate(token));
const checkpoint = await agent.createCheckpoint({ name: 'before the draft' });
await agent.execute({ command: 'echo second > draft.md' });
const removal = await agent.execute({ command: 'rm notes.md && echo removed' });
const granted = await agent.execute({ command: 'touch migrations/2.sql' });
await gate.approve(granted.id, { grant: { minutes: 60 } });
await gate.wait(granted.id);
const waiting = await agent.execute({ command: 'echo approved > migrations/3.sql' });
await gate.close();

const model = await startModelServer('GREEN');
const replay = ['replay', 'dataset.jsonl', '--model', '--answers', 'answers.jsonl'];
await execaNode(join(release, 'dist/shellgate.cjs'), replay, {
  cwd: root,
  env: { SHELLGATE_HOME: home, ...model.variables() },
});
await model.close();

const files = readdirSync(root, { recursive: true })
  .filter((path) => !path.startsWith('state/cache') && !path.endsWith('-lock'))
  .map((path) => [path, statSync(join(root, path))])
  .map(([path, stats]) => [path, stats.mode & 0o777, stats.isFile() ? readFileSync(join(root, path), 'base64') : null]);
const ids = { checkpoint: checkpoint.id, removal: removal.id, waiting: waiting.id };
const packed = { root, writtenAt: Date.now(), token, ids, files };
writeFileSync(new URL(`${name}.json.gz`, import.meta.url), gzipSync(JSON.stringify(packed)));
rmSync(root, { recursive: true });
