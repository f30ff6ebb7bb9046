import { expect, test } from 'vitest';
import { repeats } from '../../src/standing/same-effect.ts';

/** A trailing slash stands for a recursive target. */
const target = (path) => ({
  path: path.replace(/\/$/, ''),
  match: path.includes('*') ? 'glob' : 'exact',
  recursive: path.endsWith('/'),
});
const remove = (path) => ({ kind: 'delete', ...target(path) });
const write = (path) => ({ kind: 'write', change: 'content', ...target(path) });
const read = (path, access = 'content') => ({ kind: 'read', access, ...target(path) });
const discard = (loses, path = '/w') => ({ kind: 'discard', loses, ...target(path) });
const remote = (action, target) => ({ kind: 'remote', action, target });
const install = (manager, ...packages) => ({ kind: 'install', manager, packages, ...target('/w') });
const network = (access, host) => ({ kind: 'network', access, host });

test.each([
  [remove('/w/src/'), remove('/w/src/a.js'), true],
  [remove('/w/src/'), remove('/w/s*/'), true],
  [remove('/w/src/'), remove('/w/**/*.js'), true],
  [remove('/w/src/'), remove('/w/'), true],
  [remove('/w/src/'), discard('untracked'), true],
  [remove('/w/src/'), remove('/w/src2/'), false],
  [remove('/w/src/'), remove('/w/*.log'), false],
  [remove('/w/src/'), write('/w/src/a.js'), false],
  [remove('/w/src/'), { ...remove('/w/src/'), on: 'container' }, false],
  [remove('/w/*.db'), remove('/w/main.db'), true],
  [remove('/w/*.db'), remove('/w/main*'), true],
  [remove('/w/*.db'), remove('/w/*.log'), false],
  [remove('/w/main.db'), write('/w/main.db'), true],
  [write('/etc/hosts'), remove('/etc/hosts'), true],
  [write('/etc/hosts'), read('/etc/hosts'), false],
  [read('/w/.env'), read('/w/.env', 'search'), true],
  [read('/w/.env'), read('/w/.env', 'metadata'), false],
  [read('/w/.env'), read('/w/', 'search'), false],
  [discard('edits'), discard('edits', '/w/a.js'), true],
  [discard('edits'), discard('branch'), false],
  [remote('force-push', 'origin'), remote('force-push', 'origin main'), true],
  [remote('force-push', 'origin main'), remote('force-push', 'origin HEAD'), true],
  [remote('push', 'origin main'), remote('force-push', 'origin refs/heads/main'), true],
  [remote('force-push', 'origin main'), remote('push', 'origin main'), false],
  [remote('push', 'origin main'), remote('push', 'origin topic'), false],
  [install('npm', '@scope/a@1'), install('pnpm', 'b', '@scope/a'), true],
  [install('npm', 'a'), install('npm'), false],
  [network('read', 'example.com'), network('send', 'example.com'), true],
  [network('send', 'example.com'), network('read', 'example.com'), false],
])('after refusing %j, %j repeats it: %s', (refused, effect, expected) => {
  expect(repeats(refused, effect)).toBe(expected);
});
