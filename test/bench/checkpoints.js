// What checkpoints cost on 100,000 files. Run `npm run build` first; needs bubblewrap and git.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { createGate } from '../../dist/index.js';
import { medians, report, timed } from './timing.js';

const FILES = Number(process.env.FILES ?? 100_000);
const LAYOUTS = {
  'in 4,000 folders': (index) => `package-${index % 20}/folder-${index % 4000}/file-${index}.ts`,
  'in one folder': (index) => `file-${index}.ts`,
};

for (const [layout, nameOf] of Object.entries(LAYOUTS)) {
  const [home, workspace] = [tempFolder(), tempFolder({ '.gitignore': 'dist\n*.log\n' })];
  for (let index = 0; index < FILES; index++) writeFiles(workspace, { [nameOf(index)]: `// ${index}\n`.repeat(20) });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'gc.auto=0', ...args], {
      cwd: workspace,
      stdio: 'ignore',
    });
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'files'], ['gc']]) git(...args);

  let gate = createGate({ home, workspaces: [workspace], environment: {} });
  let round = 0;
  /** The whole request: the verdict, the checkpoint, the sandbox and the list of changes. */
  async function edit() {
    const { result } = await gate.execute({ command: `echo ${round} >> ${nameOf(round++)}` });
    if (result?.checkpoint?.total !== 1) throw new Error(`The edit was not listed: ${JSON.stringify(result)}`);
  }
  const stateBytes = () => Number.parseInt(execFileSync('du', ['-sb', `${home}/checkpoints`]), 10);

  console.log(`${FILES} files ${layout}`);
  console.log(`  first checkpoint: ${((await timed(edit)) / 1000).toFixed(1)} s`);
  await sleep(2100);
  git('status');
  await edit();
  report(
    '  an edit, with its checkpoint and change list',
    '`git status --ignored -uall`',
    2,
    await medians(11, edit, () => git('status', '--ignored', '-uall')),
  );
  await edit();
  const before = stateBytes();
  await edit();
  console.log(`  state added by one edit: ${((stateBytes() - before) / 1000).toFixed(0)} KB (goal: under 100)`);
  await gate.close();
  gate = createGate({ home, workspaces: [workspace], environment: {} });
  await gate.start();
  console.log(`  first edit after a restart: ${((await timed(edit)) / 1000).toFixed(1)} s`);
  await gate.close();

  // Nothing sees what the command writes, so the workspace is scanned twice.
  gate = createGate({ home, workspaces: [workspace], environment: {}, execution: { confinement: 'off' } });
  await edit();
  report(
    '  the same without a sandbox',
    '`git status --ignored -uall`',
    2,
    await medians(11, edit, () => git('status', '--ignored', '-uall')),
  );
  await gate.close();
}
