import { NO_FACTS } from '@shellgate/analyzer';
import { describe, expect, test } from 'vitest';
import { codeOf, rule } from './support.js';

/** Facts by which only these files and folders exist. */
function holding(...paths) {
  const typeOf = (path) => {
    const name = path.replace('/work/app/', '');
    return paths.includes(name) ? 'file' : paths.includes(`${name}/`) ? 'directory' : 'missing';
  };
  return { facts: { ...NO_FACTS, typeOf } };
}

describe("tools that run the project's files are not taken for reads", () => {
  test.each([
    'terraform plan',
    'terraform show',
    'terraform state show a.b',
    'terraform providers schema -json',
    'terragrunt output',
    'vagrant box list',
    'serverless --version',
    'bundle list',
    'bundle exec ls',
    'bundle --version',
    "echo 'system(1)' >> Gemfile && bundle check",
    'composer show',
    'composer --version',
    'yarn --version',
    'yarn why zod',
    'pnpm ls',
    'pnpm exec biome check',
    'npx biome check',
    'npm install --dry-run',
    'npm fund',
    'turbo --version',
    'cargo semver-checks',
    'cargo metadata',
    'cargo tree',
    'cargo fmt --check',
    'uv tree',
    'uv pip list',
    'poetry show',
    'hatch version',
    'pytest --help',
    'flake8 --version',
    'flask --help',
    'pip-audit -r requirements.txt',
    'mvn --version',
    'gradle --version',
    'bazel --version',
    'dotnet list package',
    'golangci-lint linters',
    'clang-tidy a.c',
    'ldd build/app',
    'mise ls',
    'claude mcp list',
  ])('%s', (command) => expect(rule(command, holding()).unseenCode).toBe(true));

  test.each([
    ['yarn info zod', '.yarnrc.yml'],
    ['pnpm outdated', '.pnpmfile.cjs'],
    ['cargo search serde', '.cargo/config.toml'],
    ['rustc --version', 'rust-toolchain.toml'],
    ['rustup show', 'rust-toolchain'],
    ['npm init -y', '.npmrc'],
    ['bun -e 1', 'bunfig.toml'],
    ['hg status', '.hg/hgrc'],
    ['conan list', '.conanrc'],
  ])('%s, where %s exists', (command, file) => {
    expect(rule(command, holding(file)).unseenCode).toBe(true);
    expect(rule(command, holding())).toMatchObject({ outcome: 'allow', unseenCode: false });
  });

  test('a plan that would have the providers and their credentials escalates', () => {
    expect(codeOf('terraform plan', holding('.terraform/'))).toBe('run.with-network');
    expect(codeOf('terraform plan', holding())).toBe('allow');
  });

  test.each(['npm ls', 'go version', 'ruff check', 'terraform fmt -check', 'ldd /usr/bin/ls', 'uv --version'])(
    '%s stays a read',
    (command) => expect(rule(command, holding())).toMatchObject({ outcome: 'allow', unseenCode: false }),
  );
});
