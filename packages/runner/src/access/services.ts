import { delimiter, resolve } from 'node:path';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import { pickVariables } from '../process/environment.ts';

interface Service {
  /** Files, folders and sockets; relative ones lie in the home folder. */
  readonly paths: readonly string[];
  readonly variables?: RegExp;
  /** The tool cannot work without writing there, as it keeps its tokens in a database. */
  readonly refreshes?: true;
}

const GITHUB: Service = {
  paths: ['.config/gh'],
  variables: /^(GH_(TOKEN|HOST|ENTERPRISE_TOKEN|CONFIG_DIR)|GITHUB_TOKEN)$/,
};
const SSH: Service = { paths: ['.ssh'], variables: /^SSH_AUTH_SOCK$/ };
const GIT = [{ paths: ['.git-credentials', '.config/git/credentials', '.netrc'] }, SSH, GITHUB];
const AWS: Service = { paths: ['.aws'], variables: /^AWS_/ };
const GOOGLE: Service = {
  paths: ['.config/gcloud'],
  refreshes: true,
  variables: /^(CLOUDSDK_|GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_PROJECT)$)/,
};
const AZURE: Service = { paths: ['.azure'], refreshes: true, variables: /^(AZURE|ARM)_/ };
const KUBERNETES: Service = { paths: ['.kube', '.minikube'], variables: /^KUBECONFIG$/ };
const DOCKER: Service = {
  paths: ['.docker', '/var/run/docker.sock'],
  variables: /^DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY)$/,
};
const NPM: Service = { paths: ['.npmrc', '.yarnrc.yml'], variables: /^(NPM_TOKEN|NODE_AUTH_TOKEN)$/ };
const PYTHON: Service = { paths: ['.pypirc', '.config/pip', '.pip'], variables: /^(TWINE|UV_PUBLISH)_/ };
const TERRAFORM = [{ paths: ['.terraformrc', '.terraform.d'], variables: /^TF_/ }, AWS, GOOGLE, AZURE];
const SYSTEMD: Service = { paths: ['/run/systemd', '/run/dbus', '/run/log/journal', '/var/log/journal'] };
const POSTGRES: Service = { paths: ['.pgpass', '.pg_service.conf', '/var/run/postgresql'], variables: /^PG[A-Z]+$/ };

/** What each known tool needs to reach its own remote or daemon. */
const SERVICES = new Map<string, readonly Service[]>(
  Object.entries({
    git: GIT,
    gh: GIT,
    glab: [{ paths: ['.config/glab-cli'], variables: /^GITLAB_(TOKEN|HOST)$/ }],
    'ssh scp sftp rsync': [SSH],
    aws: [AWS],
    'gcloud gsutil bq': [GOOGLE],
    az: [AZURE],
    'kubectl oc': [KUBERNETES],
    helm: [KUBERNETES, { paths: ['.config/helm'], variables: /^HELM_KUBE(CONTEXT|APISERVER)$/ }],
    'docker docker-compose': [DOCKER],
    'npm pnpm yarn bun': [NPM],
    'pip uv twine': [PYTHON],
    cargo: [{ paths: ['.cargo/credentials.toml', '.cargo/credentials'], variables: /^CARGO_REGISTR/ }],
    'terraform tofu': TERRAFORM,
    'systemctl journalctl service': [SYSTEMD],
    'psql pg_dump pg_dumpall pg_restore pg_isready pgbench createdb dropdb createuser dropuser': [POSTGRES],
    'vacuumdb reindexdb clusterdb': [POSTGRES],
    'mysql mysqldump mysqlshow mysqladmin mariadb mariadb-dump mariadb-admin': [
      { paths: ['.my.cnf', '/var/run/mysqld'], variables: /^MYSQL_/ },
    ],
  }).flatMap(([names, services]) => names.split(' ').map((name) => [name, services] as const)),
);

const NAMES_A_FILE =
  /^(SSH_AUTH_SOCK|KUBECONFIG|DOCKER_(HOST|CONFIG|CERT_PATH)|GH_CONFIG_DIR|GOOGLE_APPLICATION_CREDENTIALS|AWS_\w+_FILE)$/;

interface Credentials {
  readonly paths: readonly string[];
  /** Those of the paths that the tool writes to. */
  readonly refreshed: readonly string[];
  readonly env: ProcessVariables;
}

/** The credentials of the named tools, and of no other. */
export function credentialsOf(names: readonly string[], host: RunnerHost, home: string): Credentials {
  const services = names.flatMap((name) => SERVICES.get(name) ?? []);
  if (services.length === 0) return { paths: [], refreshed: [], env: {} };
  const env = pickVariables(host, (name) => services.some(({ variables }) => variables?.test(name)));
  const named = Object.entries(env)
    .filter(([name]) => NAMES_A_FILE.test(name))
    .flatMap(([, value]) => value.replace(/^unix:\/\//, '').split(delimiter))
    .filter((path) => /^\/[^/]/.test(path));
  const pathsOf = (some: readonly Service[]) => some.flatMap(({ paths }) => paths).map((path) => resolve(home, path));
  return {
    paths: [...pathsOf(services), ...named],
    refreshed: pathsOf(services.filter(({ refreshes }) => refreshes)),
    env,
  };
}
