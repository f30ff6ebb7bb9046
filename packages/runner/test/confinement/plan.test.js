import { expect, test } from 'vitest';
import { planConfinement } from '../../src/confinement/plan.ts';
import { code, install, network, read, remove, write } from '../setting.js';

const plan = (effects, approved = false) => planConfinement({ workspace: '/w', approved, effects });
const unknown = { kind: 'unknown', what: 'program', text: 'tool' };
const sudo = { kind: 'privilege', via: 'sudo' };
const kill = { kind: 'signal', by: 'id', target: '7' };
const fetch = network('*', { service: 'git' });
const commit = write('/w', { change: 'repository' });
const config = write('/w', { change: 'git-config' });
const offline = { kind: 'session', services: [], managers: [], hosts: [], loopback: [] };

test.each([
  ['nothing', [], 'read'],
  ['a read', [read('/w/a')], 'read'],
  ['a temp file', [write('/tmp/a')], 'read'],
  ['a write on another machine', [write('/w/a', { on: 'db1' })], 'read'],
  ['a write', [write('/w/a')], 'write'],
  ['a delete of something unresolved', [remove('$X', { match: 'unknown' })], 'write'],
  ['project code', [code('/w')], 'write'],
  ['an unknown program', [unknown], 'write'],
])('%s gets the workspace to %2$s', (_, effects, access) => expect(plan(effects).workspaceAccess).toBe(access));

test.each([
  ['project code', [code('/w')], offline],
  ['an unknown program', [unknown], offline],
  ['a server', [network('*', { access: 'listen' })], offline],
  ['an install', [install('/w', 'npm')], { ...offline, managers: ['npm'] }],
  ['a build that fetches', [code('/w', 'cargo build')], { ...offline, managers: ['cargo'] }],
  ['a remote reader', [fetch], { kind: 'host', services: ['git'] }],
  ['a remote reader beside unseen code', [fetch, code('/w')], { kind: 'host', services: [] }],
  [
    'a named host beside unseen code',
    [network('a.example'), code('/w')],
    { ...offline, hosts: [network('a.example')] },
  ],
  ['a need for the network', [network('*', { access: 'send' }), code('/w')], { kind: 'host', services: [] }],
])('the network of %s', (_, effects, expected) => expect(plan(effects).network).toEqual(expected));

test('only a person can lift the sandbox, and only for what cannot work inside it', () => {
  expect(plan([sudo], true).kind).toBe('unconfined');
  expect(plan([kill], true).kind).toBe('unconfined');
  expect(plan([sudo]).kind).toBe('confined');
  expect(plan([{ ...sudo, on: 'db1' }], true).kind).toBe('confined');
  expect(plan([unknown, write('/etc/a')], true).kind).toBe('confined');
  expect(planConfinement({ workspace: '/w', approved: true, effects: [kill] }, true).kind).toBe('confined');
});

test.each([
  ['code', [code('/w')], 'read'],
  ['a commit', [commit], 'config'],
  ['a commit beside code', [commit, code('/w')], 'history'],
  ['a commit beside an unpacked archive', [commit, write('/w', { recursive: true })], 'history'],
  ['git config', [config], 'config'],
  ['git config beside code', [config, code('/w')], 'history'],
])("what %s may change of git's own", (_, effects, access) => expect(plan(effects).git).toBe(access));

test('checking that a secret exists does not show it to unseen code', () => {
  const exists = read('/w/.env', { access: 'metadata', secret: 'credentials' });
  expect(plan([exists]).revealed).toHaveLength(1);
  expect(plan([exists, code('/w')]).revealed).toEqual([]);
  expect(plan([read('/w', { recursive: true, access: 'search' })], true).revealed).toEqual([]);
});
