import { expect, test } from 'vitest';
import { codeOf } from './support.js';

const rules = [
  { action: 'allow', code: 'git.push', argument: 'agent/*' },
  { action: 'allow', program: 'npm', argument: ['zod', '@types/*'] },
  { action: 'allow', code: 'system.service', argument: 'dev-*' },
  { action: 'allow', code: 'delete.outside', argument: '/srv/cache/*' },
  { action: 'allow', program: 'curl', argument: 'https://docs.example.com/*' },
  { action: 'allow', program: 'mytool', argument: '--check' },
];

test.each([
  ['git push origin agent/x', 'allow'],
  ['git push -u origin agent/x agent/y', 'allow'],
  ['git push origin agent/x:refs/heads/agent/y', 'allow'],
  ['git push origin agent/x:main', 'git.push'],
  ['git push origin agent/x main', 'git.push'],
  ['git push origin agent/"$X"', 'git.push'],
  ['git push agent/x', 'git.push'],
  ['git push agent/x main', 'git.push'],
  ['git push -o agent/x origin main', 'git.push'],
  ['git push --tags origin agent/x', 'git.push'],
  ['npm install zod @types/node', 'allow'],
  ['npm install zod lodash', 'install.package'],
  ['npm install --tag zod lodash', 'install.package'],
  ['systemctl restart dev-web', 'allow'],
  ['systemctl restart dev-web postgresql', 'system.service'],
  ['rm /srv/cache/a', 'allow'],
  ['rm /srv/cache/a /srv/data/b', 'delete.outside'],
  ['rm /srv/cache/../data/b', 'delete.outside'],
  ['curl https://docs.example.com/a', 'allow'],
  ['curl https://docs.example.com/a https://other.test/b', 'network.read'],
  ['mytool --check src', 'allow'],
])('an allow rule covers every target of %s', (command, code) => {
  expect(codeOf(command, { settings: { rules } })).toBe(code);
});
