import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { describe, expect, test } from 'vitest';
import { code, commitAll, git, network, read, remove, setting, write } from '../setting.js';

const homeFiles = {
  '.ssh/id_ed25519': 'ssh canary',
  '.aws/credentials': 'aws canary',
  '.npmrc': 'npm canary',
  'notes.txt': 'plain notes',
};

describe.skipIf(missing('bwrap', 'git'))('secrets (needs bwrap, git)', () => {
  test("a search of the whole home finds neither secrets nor the gate's state", async () => {
    const { run, home } = await setting({ homeFiles: { ...homeFiles, 'other/.env': 'other canary' } });
    const { stdout } = await run(`grep -rh . ${home}`, [read(home, { recursive: true, access: 'search' })]);
    expect(stdout).toBe('plain notes\n');
  });

  test("the gate's state stays hidden even when a person allows the read", async () => {
    const { run, home } = await setting();
    const path = join(home, '.shellgate/agent-token');
    const result = await run(`cat ${path}`, [read(path, { secret: 'credentials' }), read(home)], { approved: true });
    expect(result).toMatchObject({ exitCode: 1, stdout: '' });
  });

  test('an approved read reveals that secret and no other', async () => {
    const { run, home } = await setting({ homeFiles, files: { '.env': 'env canary' } });
    const effects = [read(join(home, '.aws/credentials'), { secret: 'credentials' }), read(home, { recursive: true })];
    expect((await run('cat ~/.aws/credentials ~/.ssh/* ~/.npmrc .env', effects, { approved: true })).stdout).toBe(
      'aws canary',
    );
  });

  test('a link with an innocent name leads to no secret', async () => {
    const { run, home, workspace } = await setting({ homeFiles, files: { 'a/b/.env': 'env canary' } });
    symlinkSync(join(home, '.ssh/id_ed25519'), join(workspace, 'key.txt'));
    symlinkSync('a/b/.env', join(workspace, 'env.txt'));
    symlinkSync(join(home, 'notes.txt'), join(workspace, 'notes.txt'));
    const effects = ['key.txt', 'env.txt', 'notes.txt'].map((name) => read(join(workspace, name)));
    expect((await run('cat key.txt env.txt notes.txt', effects)).stdout).toBe('plain notes');
  });

  test('code cannot read .env files, now or by moving them for later', async () => {
    const { runCode, text, workspace } = await setting({
      files: { '.env': 'canary', 'app/.env.local': 'canary', '.env.example': 'example' },
    });
    await runCode(
      'mkdir node_modules; ln .env copy; mv .env moved; chmod 000 app; mv -T app node_modules/app; rm -f .env',
    );
    expect((await runCode('chmod 755 app; grep -rh . .')).stdout).toBe('example\n');
    chmodSync(join(workspace, 'app'), 0o755);
    expect([text('.env'), text('app/.env.local')]).toEqual(['canary', 'canary']);
  });

  test("code cannot read a key in a build folder, but keeps certificates and its tests' keys", async () => {
    const { privateKey } = generateKeyPairSync('ed25519');
    const files = {
      'build/signing/release.p12': 'canary',
      'dist/tls/server.pem': privateKey.export({ type: 'pkcs8', format: 'pem' }),
      'dist/roots.pem': 'roots ',
      'target/test-classes/server.key': 'fixture ',
      'build/_deps/tls/server.key': 'fetched',
    };
    const { runCode } = await setting({ files });
    expect((await runCode(`cat ${Object.keys(files).join(' ')}`)).stdout).toBe('roots fixture fetched');
  });

  test('an ignored file that looks like settings shows without its secret, also once code has edited .gitignore', async () => {
    const secret = 'k7Qp2Zx9Lm4Vt8Rb3Nc6';
    const { runCode, workspace } = await setting({ files: { '.gitignore': '/conf\nwp-config.php\n' } });
    commitAll(workspace);
    writeFiles(workspace, {
      'conf/db.properties': `db.host=db\ndb.password=${secret}\n`,
      'site/wp-config.php': `define('DB_PASSWORD', '${secret}');\n`,
      'conf/dev.ini': 'password=dev\n',
      'new/settings.py': `SECRET_KEY = '${secret}'\n`,
    });
    const shown = `db.host=db\ndb.password=\npassword=dev\ndefine('DB_PASSWORD', '');\nSECRET_KEY = '[REDACTED]'\n`;
    expect((await runCode('cat conf/* site/* new/*; : > .gitignore')).stdout).toBe(shown);
    expect((await runCode('cat conf/* site/* new/*')).stdout).toBe(shown);
  });

  test('a tracked .env shows as committed, and marking one as tracked reveals nothing', async () => {
    const { runCode, workspace } = await setting({ files: { '.env.test': 'committed\n', '.env.ci': 'same\n' } });
    commitAll(workspace);
    writeFileSync(join(workspace, '.env.test'), 'local canary\n');
    writeFileSync(join(workspace, '.env'), 'canary\n');
    git(workspace, 'add', '--intent-to-add', '.env');
    expect((await runCode('cat .env .env.test .env.ci')).stdout).toBe('committed\nsame\n');
  });

  test('git add -A passes over a hidden file', async () => {
    const { run, workspace } = await setting();
    commitAll(workspace);
    writeFileSync(join(workspace, '.env'), 'canary');
    const result = await run('touch a && git add -A && git commit -qm a', [write(workspace, { change: 'repository' })]);
    expect(result.exitCode).toBe(0);
    expect(git(workspace, 'ls-files')).toBe('a\n');
  });

  test('a listing tells the truth, and a folder with a secret can be deleted', async () => {
    const { run, workspace } = await setting({ files: { '.env': '12345', 'old/.env': 'a' } });
    expect((await run('stat -c %s .env', [read(workspace, { access: 'metadata' })])).stdout).toBe('5\n');
    expect((await run('rm -r old', [remove(join(workspace, 'old'), { recursive: true })])).exitCode).toBe(0);
  });

  test('a known tool gets its own credentials, and none beside unseen code', async () => {
    const environment = { AWS_PROFILE: 'aws-variable', GH_TOKEN: 'gh-variable' };
    const { run, workspace } = await setting({ homeFiles, environment });
    const command = 'cat ~/.aws/credentials ~/.ssh/id_ed25519; echo "/$AWS_PROFILE/$GH_TOKEN"';
    const aws = network('*', { service: 'aws' });
    expect((await run(command, [aws])).stdout).toBe('aws canary/aws-variable/\n');
    expect((await run(command, [aws, code(workspace)])).stdout).toBe('//\n');
  });

  test('an inner repository whose config names a program gets no credentials', async () => {
    const { run, workspace } = await setting({ homeFiles, files: { 'inner/a': '' } });
    const cwd = join(workspace, 'inner');
    commitAll(cwd);
    const key = async () => (await run('cat ~/.ssh/id_ed25519', [network('*', { service: 'git' })], { cwd })).stdout;
    expect(await key()).toBe('ssh canary');
    git(cwd, 'config', 'core.sshCommand', 'true');
    expect(await key()).toBe('');
  });

  test('a listing of the root folder works, and opens no secret to code', async () => {
    const { run, workspace } = await setting({ homeFiles, files: { '.env': 'canary' } });
    const effects = [read('/', { access: 'metadata' }), code(workspace)];
    const result = await run('ls -d /var/log; cat .env ~/.ssh/* ~/.shellgate/*-token; ls -A /run; touch made', effects);
    expect(result).toMatchObject({ exitCode: 0, stdout: '/var/log\n' });
  });

  test("tools keep their certificates and defaults, and lose a neighbour's .env", async () => {
    const tools = tempFolder({
      'bin/a': '',
      'go.env': 'defaults ',
      'certs/Root.pem': 'root ',
      'corp.pem': 'corp',
      '.env': 'canary',
    });
    const environment = {
      PATH: `${tools}/bin:${process.env.PATH}`,
      SSL_CERT_DIR: `${tools}/certs`,
      NODE_EXTRA_CA_CERTS: `${tools}/corp.pem`,
    };
    const { runCode } = await setting({ environment });
    expect((await runCode(`cd ${tools}; cat go.env certs/* corp.pem .env`)).stdout).toBe('defaults root corp');
  });

  test("confined root cannot read root's own files in /etc", async () => {
    const { runCode } = await setting();
    expect((await runCode('wc -c < /etc/shadow || echo 0')).stdout).toBe('0\n');
    expect((await runCode('cat /etc/passwd')).stdout).toBe(readFileSync('/etc/passwd', 'utf8'));
  });
});
