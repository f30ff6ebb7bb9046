import { NO_FACTS } from '@shellgate/analyzer';
import { expect, test } from 'vitest';
import { assess, compilePolicy } from '../src/index.ts';

test.each([
  ['darwin', 'zsh', '/work/app', 'rm -rf SRC'],
  ['win32', 'powershell', 'C:/app', 'Remove-Item SRC -Recurse'],
  ['win32', 'cmd', 'C:/app', 'rd /s /q Src.'],
])('on %s in %s, another letter case does not hide uncommitted work', (os, shell, root, command) => {
  const repository = {
    root,
    modified: [`${root}/src/a.ts`],
    untracked: [],
    ignored: [],
    tracked: [],
    changedManifests: [],
  };
  const facts = { ...NO_FACTS, typeOf: () => 'directory', repository: () => repository };
  const context = { os, shell, cwd: root, workspace: root, home: '~' };
  expect(assess({ command, context }, compilePolicy(), { facts }).ruling.main.code).toBe('delete.uncommitted');
});
