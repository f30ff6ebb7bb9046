import { describe, expect, test } from 'vitest';
import { codeOf, rule } from './support.js';

const under = (settings) => (command) => codeOf(command, { settings });

describe('profiles', () => {
  const commands = [
    'cat a',
    'cat /etc/hosts',
    'touch a',
    './build',
    'curl https://example.com',
    'touch /opt/a',
    'rm -rf /',
  ];

  test.each([
    ['development', 'allow allow allow allow escalate ask deny'],
    ['ci', 'allow allow allow allow allow deny deny'],
    ['production', 'allow allow escalate ask escalate ask deny'],
    ['paranoid', 'allow ask ask ask ask ask deny'],
  ])('%s', (profile, outcomes) => {
    expect(commands.map((command) => rule(command, { settings: { profile } }).outcome).join(' ')).toBe(outcomes);
  });
});

describe('rules', () => {
  test('match parsed commands, one part at a time', () => {
    const judge = under({
      rules: [
        { action: 'allow', program: 'mytool' },
        { action: 'deny', program: 'rm', argument: '-r' },
      ],
    });
    expect(judge('mytool --x')).toBe('allow');
    expect(judge('mytool; othertool')).toBe('unknown.program');
    expect(judge('mytool > /etc/motd')).toBe('write.outside');
    expect(judge('mytool rm -f /etc/motd')).toBe('concealed.wrapper');
    expect(judge('echo rm -r x; rm x')).toBe('allow');
    expect(judge("env sh -c '/bin/r\\m -fr dist'")).toBe('policy.deny');
  });

  test('match subcommands, paths, hosts and effects', () => {
    const judge = under({
      rules: [
        { action: 'ask', program: 'git', subcommand: 'commit' },
        { action: 'deny', path: 'migrations', effect: ['write', 'delete'] },
        { action: 'ask', path: 'infra/*.tf' },
        { action: 'allow', host: '*.example.com' },
      ],
    });
    expect(judge('git -C . commit -m x')).toBe('policy.ask');
    expect(judge('git status')).toBe('allow');
    expect(judge('echo > db/migrations/1.sql')).toBe('policy.deny');
    expect(judge('cat db/migrations/1.sql')).toBe('allow');
    expect(judge('cat infra/*')).toBe('policy.ask');
    expect(judge('cat infra/notes.md')).toBe('allow');
    expect(judge('curl https://docs.example.com')).toBe('allow');
    expect(judge('curl https://docs.example.com.other.test')).toBe('network.read');
    expect(judge('curl -d x https://docs.example.com')).toBe('remote.upload');
  });

  test('loosen a built-in ask or deny only by naming its code', () => {
    expect(under({ rules: [{ action: 'allow', program: 'touch' }] })('touch /opt/a')).toBe('write.outside');
    expect(under({ rules: [{ action: 'allow', code: 'write.*' }] })('touch /opt/a')).toBe('write.outside');
    const judge = under({ rules: [{ action: 'allow', code: ['write.outside', 'gate.tamper'], path: ['/opt', '~'] }] });
    expect(['touch /opt/a', 'touch /srv/a', 'touch ~/.shellgate/x'].map(judge)).toEqual([
      'allow',
      'write.outside',
      'gate.tamper',
    ]);
  });

  test('the strictest wins in any order', () => {
    const rules = ['allow', 'ask', 'deny'].map((action) => ({ action, program: 'mytool' }));
    expect([rules, rules.toReversed()].map((each) => under({ rules: each })('mytool'))).toEqual([
      'policy.deny',
      'policy.deny',
    ]);
  });

  test('an allow-list only narrows', () => {
    const judge = under({ mode: 'allow-list', rules: [{ action: 'allow', program: ['git', 'mytool'] }] });
    expect(['git status', 'git status; rm x', 'git push', 'mytool'].map(judge)).toEqual([
      'allow',
      'policy.not-listed',
      'git.push',
      'unknown.program',
    ]);
  });

  test('a deny-list runs unknown programs, but only in a sandbox', () => {
    const settings = { mode: 'deny-list', rules: [{ action: 'deny', program: 'nope' }] };
    expect(['mytool', 'nope', 'rm -rf /'].map(under(settings))).toEqual(['allow', 'policy.deny', 'wipe.system']);
    expect(codeOf('mytool', { settings, containment: 'unconfined' })).toBe('run.unconfined');
  });

  test('allowed directories, forbidden patterns and secret paths', () => {
    const judge = under({
      allowedDirectories: ['.'],
      forbiddenPatterns: ['touch .*prod', '(a+)+$'],
      secretPaths: ['*.vault', 'private/'],
    });
    expect(judge('cat src/x')).toBe('allow');
    expect(judge('cat ../x')).toBe('policy.not-listed');
    expect(judge('touch "pr"od')).toBe('policy.deny');
    expect(judge(`echo ${'a'.repeat(5000)}!`)).toBe('allow');
    expect(['cat deep/x.vault', 'cat private/k', 'cat priv*/k'].map(judge)).toEqual(Array(3).fill('secret.show'));
  });

  test("specs for the operator's own tools", () => {
    const subcommands = {
      status: { effects: 'read-remote' },
      ship: { effects: 'deploy' },
      render: { operands: 'read' },
    };
    const judge = under({ programs: { acme: { options: { '-v': 'flag', '-o, --out': 'write' }, subcommands } } });
    expect(
      ['acme -v status', 'acme ship', 'acme render .env', 'acme render a --out=/opt/x', 'acme other'].map(judge),
    ).toEqual(['allow', 'remote.deploy', 'secret.show', 'write.outside', 'unknown.subcommand']);
  });
});

test.each(['cat /srv/gate/tokens', 'rm -rf /srv/ga*', 'echo > /etc/gate.yaml', 'ls /srv/gate', 'pkill -f shellgate'])(
  '%s tampers with the gate',
  (command) => {
    expect(codeOf(command, { gatePaths: ['/srv/gate', '/etc/gate.yaml'] })).toBe('gate.tamper');
  },
);
