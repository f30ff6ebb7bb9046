import { readFileSync } from 'node:fs';
import { attempt } from '@shellgate/protocol/plain';
import type { RunnerHost } from '../host.ts';
import { realPath } from '../paths.ts';
import { findProgram, searchPath } from '../process/programs.ts';

const APPARMOR_SWITCH = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
/** AppArmor lets the namespace be made, and takes every right in it away. */
const APPARMOR_SYMPTOM = /setting up uid map: Permission denied|RTM_NEW(ADDR|LINK): Operation not permitted/;

export const LINUX_REQUIREMENTS =
  'It takes Linux 5.14, bubblewrap 0.8, util-linux and perl (apt install bubblewrap util-linux perl-base), and unprivileged user namespaces.';

/** What to do about a sandbox that failed with this message, if AppArmor is the cause. */
export function appArmorAdvice(failure: string, { environment }: RunnerHost): string | undefined {
  const bwrap = findProgram('bwrap', searchPath(environment.PATH));
  const isRestricted = attempt(() => readFileSync(APPARMOR_SWITCH, 'utf8'))?.trim() === '1';
  if (!bwrap || !(APPARMOR_SYMPTOM.test(failure) || (isRestricted && /bwrap: .*(permi|namespace)/i.test(failure))))
    return undefined;
  const profile = `abi <abi/4.0>,\\nprofile bwrap ${realPath(bwrap)} flags=(unconfined) {\\n  userns,\\n}\\n`;
  return [
    'AppArmor keeps bubblewrap from using user namespaces (kernel.apparmor_restrict_unprivileged_userns), as Ubuntu does by default from 24.04.',
    `This profile allows it for bubblewrap alone: printf '${profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`,
  ].join(' ');
}
