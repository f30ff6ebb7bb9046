import { delimiter, normalize } from 'node:path';
import { holdsProjectTools } from '@shellgate/analyzer';
import { isUnseenCode } from '@shellgate/protocol';
import type { Plan } from '../confinement/plan.ts';
import type { ProcessVariables, RunnerHost } from '../host.ts';
import type { Job } from '../port.ts';
import type { Identity } from './identity.ts';
import { searchPath } from './programs.ts';

/** Variables that name a folder or file which tools must be able to read. */
export const LOCATION_VARIABLES = [
  ...['PYENV_ROOT', 'VIRTUAL_ENV', 'CONDA_PREFIX', 'NVM_DIR', 'VOLTA_HOME', 'PNPM_HOME', 'RBENV_ROOT', 'RUSTUP_HOME'],
  ...['GOROOT', 'JAVA_HOME', 'MAVEN_HOME', 'ANDROID_HOME', 'DOTNET_ROOT', 'ASDF_DATA_DIR', 'SDKMAN_DIR'],
  ...['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS', 'REQUESTS_CA_BUNDLE', 'CURL_CA_BUNDLE', 'PIP_CERT'],
  ...['GIT_SSL_CAINFO', 'AWS_CA_BUNDLE'],
];

/** Passed on unless the address holds a password. */
const ADDRESS_VARIABLE =
  /^(npm_config_registry|(yarn|corepack)_(npm_)?registry(_server)?|(pip|uv)_(extra_)?index_url|uv_default_index|goproxy|gosumdb|(https?|no)_proxy)$/i;
const LOCALE_VARIABLE = /^(LANG|LANGUAGE|LC_[A-Z]+|TZ)$/;
const WINDOWS_VARIABLE =
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TEMP|TMP|USERPROFILE|(LOCAL)?APPDATA|ProgramFiles)$/i;

/** Nobody is at a terminal, so tools must not wait for a pager, an editor or a password. */
const UNATTENDED = {
  TERM: 'dumb',
  PAGER: 'cat',
  EDITOR: 'false',
  // Without a terminal vim would wait for ever. This comes after its `-c` commands, so scripted edits still work.
  VIMINIT: 'autocmd VimEnter * cquit',
  GIT_PAGER: 'cat',
  GIT_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
  DEBIAN_FRONTEND: 'noninteractive',
  NO_UPDATE_NOTIFIER: '1',
  npm_config_update_notifier: 'false',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
};

/** The few variables that every command starts with. None of them is a secret of the service's. */
export function baseEnvironment(host: RunnerHost, { name, home }: Identity): ProcessVariables {
  const passed = pickVariables(
    host,
    (variable, value) =>
      LOCATION_VARIABLES.includes(variable) ||
      LOCALE_VARIABLE.test(variable) ||
      (ADDRESS_VARIABLE.test(variable) && !value.includes('@')) ||
      (process.platform === 'win32' && WINDOWS_VARIABLE.test(variable)) ||
      host.settings.passVariables.includes(variable),
  );
  return {
    LANG: 'C.UTF-8',
    ...UNATTENDED,
    ...passed,
    PATH: searchPath(host.environment.PATH).join(delimiter),
    HOME: home,
    USER: name,
    LOGNAME: name,
  };
}

/**
 * Any code can add to an activated environment's programs. The verdict saw that the command starts none of them, but
 * the programs that it starts look helpers up too. One that can only read keeps its PATH, as `which` needs it.
 */
export function withoutProjectTools({ env: { PATH }, effects }: Job, plan: Plan): ProcessVariables {
  if (PATH === undefined || effects.some(isUnseenCode)) return {};
  const onlyReads = plan.kind === 'confined' && effects.every((effect) => effect.kind === 'read' && !effect.secret);
  return onlyReads
    ? {}
    : {
        PATH: PATH.split(delimiter)
          .filter((folder) => !holdsProjectTools(normalize(`${folder}/.`)))
          .join(delimiter),
      };
}

export function pickVariables(
  { environment }: RunnerHost,
  wanted: (name: string, value: string) => boolean,
): ProcessVariables {
  const picked: Record<string, string> = {};
  for (const [name, value] of Object.entries(environment)) {
    if (value !== undefined && !name.startsWith('SHELLGATE_') && wanted(name, value)) picked[name] = value;
  }
  return picked;
}
