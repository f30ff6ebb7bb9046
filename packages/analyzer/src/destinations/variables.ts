import { withoutCredentials } from '@shellgate/protocol/plain';

/** Of these, only whether they are set is kept. */
const WITHHELD = `AWS_ACCESS_KEY_ID AWS_ENDPOINT_URL HELM_KUBEAPISERVER
  GIT_DIR GIT_COMMON_DIR GIT_NAMESPACE GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS`.split(/\s+/);

/** The variables by which tools choose where to act. */
export const DESTINATION_VARIABLES: readonly string[] = [
  ...WITHHELD,
  ...`KUBECONFIG HELM_KUBECONTEXT AWS_PROFILE AWS_DEFAULT_PROFILE AWS_CONFIG_FILE CLOUDSDK_CONFIG CLOUDSDK_CORE_PROJECT
  CLOUDSDK_ACTIVE_CONFIG_NAME AZURE_CONFIG_DIR TF_WORKSPACE TF_DATA_DIR PGHOST PGHOSTADDR PGSERVICE PGSERVICEFILE
  MYSQL_HOST DATABASE_URL GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM XDG_CONFIG_HOME`.split(/\s+/),
];

/** Those that are set, without the credentials in them. */
export function destinationVariables(
  environment: Readonly<Record<string, string | undefined>>,
): Record<string, string> {
  const picked: Record<string, string> = {};
  for (const name of DESTINATION_VARIABLES) {
    const value = environment[name];
    if (value) picked[name] = WITHHELD.includes(name) ? 'set' : name === 'DATABASE_URL' ? serverOf(value) : value;
  }
  return picked;
}

/** A database's URL cut down to its server. Where a parameter may name another, or it is no URL, nothing is left. */
export function serverOf(url: string): string {
  const server = /^[\w+:]+:\/\/[^/\s]*/.exec(withoutCredentials(url))?.[0];
  const isPlain = server !== undefined && !/[?&](host|hostaddr|service)=|[?&][^@]*@/.test(url);
  return isPlain ? `${server}/` : 'unknown://,';
}
