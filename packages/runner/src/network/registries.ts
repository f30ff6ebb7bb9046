import { isAbsolute, resolve } from 'node:path';
import type { ProcessVariables } from '../host.ts';
import { foldersBetween, readSmallFile } from '../paths.ts';

interface Ecosystem {
  readonly managers: RegExp;
  /** The tools' built-in registries, with the hosts that these send downloads to. */
  readonly defaults: readonly string[];
  readonly variables: RegExp;
  /** Looked for in the home folder, and from the workspace down to where the command runs. */
  readonly files: readonly string[];
  /** Finds the settings that name a registry. */
  readonly setting: RegExp;
}

const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    managers: /^(npm|npx|pnpm|yarn|bun|deno|corepack)$/,
    defaults: ['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'jsr.io', 'npm.jsr.io'],
    variables: /^(npm_config_.*registry|(yarn|corepack)_.*registry.*)$/i,
    files: ['.npmrc', '.yarnrc', '.yarnrc.yml', 'bunfig.toml', '/etc/npmrc', '/usr/etc/npmrc', '/usr/local/etc/npmrc'],
    setting: /^[^#;\n]{0,200}registry.*/gim,
  },
  {
    managers: /^(pip3?|pipx|pipenv|uvx?|poetry|pdm|tox)$/,
    defaults: ['pypi.org', 'files.pythonhosted.org'],
    variables: /^(PIP|UV)_.*INDEX.*$/,
    files: [
      '/etc/pip.conf',
      '.pip/pip.conf',
      '.config/pip/pip.conf',
      '.config/uv/uv.toml',
      'uv.toml',
      'pyproject.toml',
      'Pipfile',
      'requirements.txt',
    ],
    setting: /^[ \t]*(-{0,2}(extra-)?index[-_]url|-i |url[ \t]*=).*(\n[ \t]+http.*)*/gim,
  },
  {
    managers: /^cargo$/,
    defaults: ['index.crates.io', 'static.crates.io', 'crates.io'],
    variables: /^CARGO_REGISTRIES_\w+_INDEX$/,
    files: ['.cargo/config.toml'],
    setting: /^[ \t]*(registry|index)[ \t]*=.*/gm,
  },
  {
    managers: /^go$/,
    defaults: ['proxy.golang.org', 'sum.golang.org'],
    variables: /^GO(PROXY|SUMDB)$/,
    files: ['.config/go/env'],
    setting: /^GO(PROXY|SUMDB)=.*/gm,
  },
  {
    managers: /^(mvnw?|maven|gradlew?|sbt)$/,
    defaults: [
      'repo.maven.apache.org',
      'repo1.maven.org',
      'plugins.gradle.org',
      'plugins-artifacts.gradle.org',
      'services.gradle.org',
    ],
    variables: /^MVNW_REPOURL$/,
    files: ['.m2/settings.xml', 'pom.xml'],
    setting: /<(mirror|repository|pluginRepository)>[\s\S]{0,1000}?<\/url>/g,
  },
  {
    managers: /^(gem|bundler?)$/,
    defaults: ['rubygems.org', 'index.rubygems.org'],
    variables: /^RUBYGEMS_HOST$/,
    files: ['Gemfile'],
    setting: /^[ \t]*source .*/gm,
  },
  {
    managers: /^(dotnet|nuget)$/,
    defaults: ['api.nuget.org'],
    variables: /^RestoreSources$/,
    files: ['nuget.config', 'NuGet.Config'],
    setting: /<add key=.*/g,
  },
];

export interface RegistrySources {
  readonly managers: readonly string[];
  readonly workspace: string;
  /** Where the command and its installs run. */
  readonly folders: readonly string[];
  readonly home: string;
  readonly env: ProcessVariables;
}

type ReadSettings = (path: string) => string | Promise<string>;

/** The addresses that these package managers are set up to fetch from. */
export async function configuredRegistries(
  { managers, workspace, folders, home, env }: RegistrySources,
  read: ReadSettings = readSmallFile,
): Promise<URL[]> {
  const places = new Set([
    home,
    workspace,
    ...folders.flatMap((folder) => [...foldersBetween(workspace, folder), folder]),
  ]);
  const ecosystems = ECOSYSTEMS.filter((ecosystem) => managers.some((manager) => ecosystem.managers.test(manager)));
  const texts = ecosystems.flatMap(({ defaults, variables, files, setting }) => [
    ...defaults.map((host) => `https://${host}`),
    ...Object.entries(env).flatMap(([name, value]) => (variables.test(name) ? value : [])),
    ...files
      .flatMap((file) => (isAbsolute(file) ? file : [...places].map((place) => resolve(place, file))))
      .filter((path) => readSmallFile(path).match(setting))
      .map(async (path) => (await read(path)).match(setting)?.join('\n') ?? ''),
  ]);
  return (await Promise.all(texts))
    .flatMap((text) => text.match(/https?:\/\/[^\s"'<>,|]+/gi) ?? [])
    .filter((address) => URL.canParse(address))
    .map((address) => new URL(address));
}
