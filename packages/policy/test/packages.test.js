import { NO_FACTS } from '@shellgate/analyzer';
import { describe, expect, test } from 'vitest';
import { codeOf, rule } from './support.js';

/** In a repository that holds `files`, all committed but those that have `changed`. */
function contained(command, { files = {}, changed = [], ...rest } = {}) {
  const absolute = (names) => names.map((name) => `/work/app/${name}`);
  const textAt = (path) => files[path.replace('/work/app/', '')];
  const repository = {
    root: '/work/app',
    tracked: absolute(Object.keys(files)),
    modified: absolute(changed),
    changedManifests: absolute(changed),
    untracked: [],
    ignored: [],
  };
  const typeOf = (path) => (textAt(path) === undefined ? 'missing' : 'file');
  const facts = { ...NO_FACTS, readText: textAt, typeOf, repository: () => repository };
  return rule(command, { containment: 'contained', facts, ...rest }).outcome;
}

describe('widely used packages', () => {
  test.each([
    'pip install pandas',
    'python3 -m pip install -q -U PyYAML scikit_learn "uvicorn[standard]>=0.30,<1" numpy==2.1.*',
    '.venv/bin/pip install requests',
    'uv pip install ruff',
    'uv add --dev pytest',
    'poetry add httpx',
    'npm init -y && npm install express',
    'npm i -D typescript@^5 @types/node@latest',
    'pnpm add zod',
    'yarn add react',
    'bun add hono',
    'cargo add serde_json tokio@1 --features full',
    'go get github.com/spf13/cobra@v1.8.0 golang.org/x/sync/errgroup',
    'pip install pandas && pip freeze > requirements.txt',
  ])('%s is allowed only when contained', (command) => {
    expect(contained(command)).toBe('contain');
    expect(codeOf(command)).toBe('install.package');
  });

  test.each([
    'pip install pandas an-unheard-of-package',
    'pip install "pandas @ https://example.com/a.zip"',
    'pip install git+https://example.com/pandas',
    'pip install pandas -i https://example.com/simple',
    'pip install pandas --extra-index-url http://localhost:8080',
    'pip install pandas -f wheels',
    'pip install pandas -c constraints.txt',
    'pip install "$NAME"',
    'PIP_INDEX_URL=https://example.com pip install pandas',
    'PIP_FIND_LINKS=wheels pip install pandas',
    'export PIP_CONFIG_FILE=a.conf; pip install pandas',
    'UV_DEFAULT_INDEX=https://example.com uv add pandas',
    'npm_config_registry=https://example.com npm i zod',
    'npm_config_globalconfig=a npm i zod',
    'YARN_NPM_REGISTRY_SERVER=https://example.com yarn add zod',
    'BUN_CONFIG_REGISTRY=https://example.com bun add zod',
    'CARGO_REGISTRY_DEFAULT=other cargo add serde',
    'GOPROXY=direct go get github.com/spf13/cobra',
    'npm i zod@npm:other',
    'npm i zod@user/repository',
    'npm i zod@1.tgz',
    'npm i zod --registry http://localhost:4873',
    'echo registry=https://example.com > .npmrc && npm i zod',
    'echo "[source]" > .cargo/config.toml; cargo add serde',
    'cd /srv/other && npm i zod',
    'npx cowsay',
    'pnpm dlx zod',
    'uvx ruff',
    'pipx run black',
    'uv run --with pandas a.py',
    'npm create vite',
    'cargo add serde --rename other',
    'cargo add serde --git https://example.com/a',
    'go get github.com/spf13/cobra@0123abc',
    'go run github.com/spf13/cobra@latest',
    'pixi add pandas',
  ])('%s escalates', (command) => expect(contained(command)).toBe('escalate'));

  test.each(['npm i -g typescript', 'pip install --user pandas', 'cargo install ripgrep'])('%s asks', (command) =>
    expect(contained(command)).toBe('ask'),
  );

  test.each([
    ['pip install reqeusts', 'requests'],
    ['pip install numpy panda', 'pandas'],
    ['pip install pyyml', 'pyyaml'],
    ['uv add pythondateutil', 'python-dateutil'],
    ['npm i lodahs', 'lodash'],
    ['npm i crossenv', 'cross-env'],
    ['npm i Express', 'express'],
    ['npm i @typess/node', '@types/node'],
    ['cargo add serde_jsn', 'serde-json'],
    ['go get github.com/spf31/cobra/doc', 'github.com/spf13/cobra'],
  ])('%s asks, and names %s', (command, meant) => {
    const { main } = rule(command, { containment: 'contained' });
    expect(main).toMatchObject({ outcome: 'ask', code: 'install.near-miss' });
    expect(main.reason).toContain(`misspelling of \`${meant}\``);
  });

  test.each([
    ['npm i zod', '.npmrc', '@a:registry=https://example.com'],
    ['yarn add zod', '.yarnrc.yml', 'npmRegistryServer: https://example.com'],
    ['pip install pandas', '.venv/pip.conf', '[global]\r\nindex-url = https://example.com'],
    ['uv pip install pandas', 'uv.toml', '[[index]]\nurl = "https://example.com"'],
    ['uv add pandas', 'pyproject.toml', '[project]\n[[tool.uv.index]]\nurl = "https://example.com"'],
    ['cargo add serde', '.cargo/config.toml', '[source.crates-io]\nreplace-with = "a"'],
  ])('%s follows a registry in %s only when that is committed', (command, name, text) => {
    const files = { [name]: text };
    expect(contained(command, { files })).toBe('contain');
    expect(contained(command, { files, changed: [name] })).toBe('escalate');
  });

  test('a changed manifest may hold only what is widely used or was installed before', () => {
    const addTo = (dependencies, more) =>
      contained('npm i zod', {
        files: { 'package.json': JSON.stringify({ dependencies }), ...more },
        changed: ['package.json'],
      });
    expect(addTo({ express: '^5.1.0' })).toBe('contain');
    expect(addTo({ 'our-own': '1' }, { 'node_modules/our-own/package.json': '{}' })).toBe('contain');
    expect(addTo({ 'our-own': '1' })).toBe('escalate');
    expect(addTo({ express: 'github:a/b' })).toBe('escalate');

    const uvAddTo = (text) =>
      contained('uv add rich', { files: { 'pyproject.toml': `[project]\n${text}` }, changed: ['pyproject.toml'] });
    expect(uvAddTo('dependencies = [\n  "uvicorn[standard]>=0.3",\n]\n[dependency-groups]\ndev = ["pytest"]')).toBe(
      'contain',
    );
    expect(uvAddTo('dependencies = ["uvicorn[standard]", "our-own"]')).toBe('escalate');
    expect(uvAddTo('[dependency-groups]\ndev = ["pytest @ git+https://example.com/a"]')).toBe('escalate');
  });

  test("the operator's rules and profile still count", () => {
    const rules = [{ action: 'deny', code: 'install.package' }];
    expect(contained('pip install pandas', { settings: { rules } })).toBe('deny');
    expect(contained('pip install pandas', { settings: { profile: 'production' } })).toBe('ask');
  });
});

test('the specs of a pack count only where the policy switches it on', () => {
  expect(codeOf('bd ready')).toBe('unknown.program');
  const settings = { packs: 'agent-workflow' };
  expect(['bd ready', 'bd delete a-1'].map((command) => codeOf(command, { settings }))).toEqual(['allow', 'data.drop']);
});
