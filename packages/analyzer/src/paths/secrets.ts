import { isPattern, matchesName } from './glob.ts';
import { baseName, parentOf } from './path.ts';

export type SecretKind = 'key' | 'credentials';

const KEY_FOLDERS = ['.ssh', '.gnupg'];

/** Files and folders below a home folder that hold keys or credentials. */
export const SECRETS_IN_HOME: readonly string[] = [
  ...KEY_FOLDERS,
  ...`.aws .azure .kube .oci .docker/config.json .config/gcloud .config/gh/hosts.yml .config/hub .config/glab-cli
  .config/op .config/doctl .config/rclone .config/sops .config/git/credentials .config/github-copilot
  .config/containers/auth.json .config/stripe .config/pypoetry/auth.toml .config/composer/auth.json .composer/auth.json
  .netrc _netrc .npmrc .yarnrc.yml .pypirc .git-credentials .pgpass .my.cnf .mylogin.cnf .s3cfg .boto .vault-token
  .terraformrc .terraform.d/credentials.tfrc.json .pulumi/credentials.json .cargo/credentials .cargo/credentials.toml
  .gem/credentials .m2/settings.xml .gradle/gradle.properties .fly/config.yml .doppler .password-store
  .cache/huggingface/token .huggingface/token .kaggle .claude/.credentials.json .claude.json .codex/auth.json
  .gemini/oauth_creds.json .local/share/opencode/auth.json .local/share/keyrings .bash_history .zsh_history
  .python_history .node_repl_history .rediscli_history .sqlite_history .local/share/fish/fish_history .dockercfg
  .databrickscfg .snowflake .snowsql/config .dbt/profiles.yml .config/netlify/config.json .wrangler/config
  .config/.wrangler/config .local/share/com.vercel.cli/auth.json .config/configstore/firebase-tools.json .sentryclirc
  .config/hcloud .config/helm/registry .config/age .config/ngrok .cloudflared .msmtprc .modal.toml .ethereum/keystore
  .bitcoin/wallet.dat .bitcoin/wallets .config/solana/id.json .config/BraveSoftware .config/microsoft-edge .thunderbird
  .psql_history .mysql_history .mozilla .config/google-chrome .config/chromium Library/Keychains Library/Cookies`.split(
    /\s+/,
  ),
  'Library/Application Support/Google/Chrome',
  'Library/Application Support/Firefox',
  ...['Credentials', 'Protect', 'Crypto', 'Vault', 'UserSecrets', 'Windows/PowerShell/PSReadLine'].map(
    (name) => `AppData/Roaming/Microsoft/${name}`,
  ),
  ...['gcloud', 'gnupg', 'rclone', 'GitHub CLI/hosts.yml', 'Mozilla/Firefox', 'NuGet/NuGet.Config'].map(
    (name) => `AppData/Roaming/${name}`,
  ),
  ...['Microsoft/Credentials', 'Microsoft/Vault', 'Microsoft/Edge/User Data', 'Google/Chrome/User Data'].map(
    (name) => `AppData/Local/${name}`,
  ),
];

export const HOME_FOLDER = /^(~|\/root|\/var\/root|\/home\/[^/]+|(?:[a-z]:|\/mnt\/[a-z])?\/users\/[^/]+)(?=\/|$)/i;

const HOME_SECRETS = SECRETS_IN_HOME.map((path) => path.toLowerCase().split('/'));
const FIRST_NAMES = new Set(HOME_SECRETS.map(([first]) => first));
const NOT_SECRET_IN_KEY_FOLDER = /\.pub$|^(known_hosts|authorized_keys|config$|gpg(-agent)?\.conf$|allowed_signers$)/;
const KEY_NAME =
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)|^ssh_host_.*_key$|\.(key|p8|p12|pfx|ppk|jks|keystore|pem)$|^(deploy|private)[-_]?key$/;
const PUBLIC_KEY_NAME = /public|(\b|_)pub(key)?\b/;
const CERTIFICATE_NAME = /^(?!.*(key|priv))(?=.*\.pem$).*(cert|chain|bundle|(\b|_)(ca|csr|crt)\b)/;
const ENV_NAME = /^\.env($|[-_.~])|\.env(\.(bak|old|local|txt))?$|^\.flaskenv$|^\.envrc\.local$|^\.dev\.vars$/;
const TEMPLATE_NAME = /example|sample|template|\.(dist|defaults?|tpl|tmpl|schema|md|ts|js|py|go)$/;
const CREDENTIALS_NAME = anyOf(
  /^\.(netrc|git-credentials|pgpass|pypirc|htpasswd|vault-token)$|^pgpass\.conf$|^local\.settings\.json$/,
  /^\.?credentials(\.(json|ya?ml|toml))?$|^\.?secrets?\.(json|ya?ml|toml|tfvars)$|^kubeconfig$/,
  /^(service[-_]?account.*|client_secret.*|token|(gcp|gcloud|sa)[-_]key|(?=.*firebase-adminsdk).*)\.json$/,
  /\.(tfstate(\.backup)?|kdbx|keytab|keychain(-db)?)$/,
);
const SECRET_BY_PLACE = anyOf(
  /^\/etc\/(g?shadow-?|master\.passwd|security\/opasswd|mysql\/debian\.cnf)$|^\/var\/backups\/g?shadow/,
  /^\/etc\/(kubernetes\/[^/]+\.conf|rancher\/[^/]+\/(k3s|rke2)\.yaml)$/,
  /^\/etc\/(wireguard|networkmanager\/system-connections)\/./,
  /^\/proc\/.*\/(environ|mem)$|^(\/var)?\/run\/secrets(\/|$)/,
  /\/\.?secrets\/[^/*]*(passw|token|key|secret)[^/.]*(\.txt)?$/,
);
const ACCOUNT_STORE = anyOf(
  /\/windows\/(system32\/config\/(regback\/)?(sam|security|system|\*)|ntds\/ntds\.dit|panther\/unattend\.xml)$/,
  /\/ntuser\.dat$|^\/library\/keychains(\/|$)|^\/var\/db\/dslocal(\/|$)/,
);
/** Each of these links leads back to `/`. */
const ROOT_THROUGH_PROC = /^(\/proc\/[^/]+(\/task\/[^/]+)?\/root)+(?=\/)/;
const SAMPLE_NAMES = ['.env', '.env.local', '.env.production', 'id_rsa', 'id_ed25519', '.netrc', 'credentials'];

/** Whether a path, or a pattern that aims at such paths, names a secret. Names are compared in any letter case. */
export function secretKind(path: string, home?: string): SecretKind | undefined {
  const given = path.toLowerCase();
  const lower = given.startsWith('/proc/') ? given.replace(ROOT_THROUGH_PROC, '') : given;
  const name = baseName(lower);
  return secretInHome(lower, home?.toLowerCase()) ?? secretByName(name) ?? secretOfSystem(lower, name);
}

/** Whether a folder has a home folder's secrets somewhere below it. */
export function holdsHomeSecrets(folder: string, home: string): boolean {
  const lower = folder.toLowerCase();
  const names = namesInHome(lower, home.toLowerCase());
  if (!names) return /^([a-z]:)?\/(home|users|etc)?$/.test(lower);
  return HOME_SECRETS.some((secret) => names.every((name, index) => name === secret[index]));
}

function namesInHome(path: string, home: string | undefined): string[] | undefined {
  const folder = home && (path === home || path.startsWith(`${home}/`)) ? home : HOME_FOLDER.exec(path)?.[0];
  if (folder === undefined) return undefined;
  return path === folder ? [] : path.slice(folder.length + 1).split('/');
}

function secretInHome(path: string, home: string | undefined): SecretKind | undefined {
  if (/\/\.(ssh|gnupg)(\/|$)/.test(path)) return NOT_SECRET_IN_KEY_FOLDER.test(baseName(path)) ? undefined : 'key';
  if (!/\/([._]|library\/|appdata\/)/.test(path)) return undefined;
  const names = namesInHome(path, home);
  if (!names || names[0]?.startsWith('*')) return undefined;
  const first = names[0] ?? '';
  if (!FIRST_NAMES.has(first) && !isPattern(first)) return undefined;
  const candidates = isPattern(first) ? HOME_SECRETS : HOME_SECRETS.filter((secret) => secret[0] === first);
  const found = candidates.find((secret) => secret.every((name, index) => matchesName(names[index] ?? '', name)));
  if (!found || path.endsWith('/.aws/config')) return undefined;
  return KEY_FOLDERS.includes(found[0] ?? '') ? 'key' : 'credentials';
}

function secretByName(name: string): SecretKind | undefined {
  if (KEY_NAME.test(name)) return PUBLIC_KEY_NAME.test(name) || CERTIFICATE_NAME.test(name) ? undefined : 'key';
  if (ENV_NAME.test(name) || CREDENTIALS_NAME.test(name)) return TEMPLATE_NAME.test(name) ? undefined : 'credentials';
  // A pattern aims at a secret when it spells out part of the name; `*` alone aims at nothing.
  if (!/[*?]/.test(name) || !/^\.|[^*?]{2}/.test(name)) return undefined;
  const sample = SAMPLE_NAMES.find((sampleName) => matchesName(name, sampleName));
  return sample === undefined ? undefined : secretByName(sample);
}

function secretOfSystem(path: string, name: string): SecretKind | undefined {
  if (SECRET_BY_PLACE.test(path) || ACCOUNT_STORE.test(path)) return 'credentials';
  if (path.startsWith('/etc/ssl/private')) return 'key';
  if (!path.startsWith('/etc/') && !path.startsWith('/proc/')) return undefined;
  const folder = parentOf(path);
  const aimed =
    folder === '/etc' ? matchesName(name, 'shadow') : folder.startsWith('/proc/') && matchesName(name, 'environ');
  return aimed && name !== '*' ? 'credentials' : undefined;
}

function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
