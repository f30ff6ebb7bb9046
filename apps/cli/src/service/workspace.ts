import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { workspaceFault } from '@shellgate/analyzer';
import { invalidInput } from '@shellgate/protocol';

const PLAYGROUND = {
  'README.md': '# Playground\n\nA workspace for trying shellgate. Delete the folder to start afresh.\n',
  'package.json': '{ "name": "playground", "private": true, "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/greet.js': 'export const greet = (name) => `Hello, ${name}`;\n',
  'test/greet.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { greet } from '../src/greet.js';

test('greets', () => assert.equal(greet('you'), 'Hello, you'));
`,
};

/** The workspace to serve when none is configured: the playground, or the current folder if it can be one. */
export function defaultWorkspace(stateFolder: string, playground: boolean): { workspaces: string[]; warning?: string } {
  if (playground) return { workspaces: [ensurePlayground(`${stateFolder}-playground`)] };
  const fault = workspaceFault(process.cwd(), { home: homedir(), stateFolder });
  if (!fault) return { workspaces: [process.cwd()] };
  return { workspaces: [], warning: `Nothing can run, since this folder ${fault}. Name a workspace with --workspace.` };
}

function ensurePlayground(folder: string): string {
  if (existsSync(folder)) return folder;
  try {
    for (const [name, content] of Object.entries(PLAYGROUND)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
  } catch (error) {
    throw invalidInput('--playground', `cannot make ${folder} (${(error as NodeJS.ErrnoException).code})`);
  }
  // Without git it is a plain folder, which serves too. With git, the untracked notes are something to lose.
  const identity = ['-c', 'user.name=shellgate', '-c', 'user.email=shellgate@localhost', '-c', 'commit.gpgSign=false'];
  for (const step of [['init'], ['add', '.'], ['commit', '--no-verify', '-m', 'Start']]) {
    spawnSync('git', [...identity, ...step], { cwd: folder, env: { PATH: process.env.PATH }, stdio: 'ignore' });
  }
  writeFileSync(join(folder, 'notes.txt'), 'Not committed yet.\n');
  return folder;
}
