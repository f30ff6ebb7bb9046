import type { Destination } from './destination.ts';

const NOUNS: Readonly<Record<Destination['kind'], string>> = {
  branch: 'branch',
  tag: 'tag',
  cluster: 'cluster',
  profile: 'AWS profile',
  project: 'Google Cloud project',
  subscription: 'Azure subscription',
  workspace: 'Terraform workspace',
  database: 'database host',
};

/** Such as "the cluster `prod-eu`", for reasons and cards. `quote` marks the untrusted names. */
export function destinationInWords(
  { kind, name, alias, remote, profile }: Destination,
  quote: (name: string) => string = (text) => text,
): string {
  if (name === undefined)
    return `${kind === 'profile' || kind === 'subscription' ? 'an' : 'a'} ${NOUNS[kind]} that cannot be resolved`;
  return [
    `the ${NOUNS[kind]} ${quote(name)}`,
    alias && `(${kind === 'cluster' ? 'context ' : ''}${quote(alias)})`,
    remote && `on ${quote(remote)}`,
    profile && `with the AWS profile ${quote(profile)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function commitsInWords(count: number): string {
  return count === 1 ? '1 commit' : `${count} commits`;
}

/** An address without its user, password, query or fragment, any of which may hold a credential. */
export function withoutCredentials(address: string): string {
  const [, scheme = '', rest = ''] = /^([\w+.:-]+:\/\/)?(.*)$/s.exec(address) ?? [];
  return scheme + rest.slice(rest.lastIndexOf('@') + 1).replace(/[?#].*/s, '');
}
