import type { LlmSettings, Outcome, ProfileName } from '@shellgate/protocol';
import { CODES, type Code } from './codes.ts';

export interface Profile {
  outcomeOf(code: Code): Outcome;
  /** What the model looks at, unless the policy says otherwise. */
  readonly review: NonNullable<LlmSettings['review']>;
  /** Nobody is there to ask. */
  readonly unattended: boolean;
  /** The sandbox and undo can stand in for a question. */
  readonly trustsContainment: boolean;
}

const FETCHES: readonly Code[] = ['install.package', 'install.changed', 'network.read'];

const READS = new Set(['inert', 'read.workspace', 'read.outside', 'network.service', 'network.loopback']);

export function onlyReads(code: string): boolean {
  return READS.has(code);
}

export const PROFILES: Readonly<Record<ProfileName, Profile>> = {
  development: {
    outcomeOf: (code) => CODES[code].outcome,
    review: 'escalations',
    unattended: false,
    trustsContainment: true,
  },
  ci: {
    outcomeOf: (code) => (FETCHES.includes(code) ? 'allow' : CODES[code].outcome),
    review: 'escalations',
    unattended: true,
    trustsContainment: true,
  },
  production: {
    outcomeOf(code) {
      const { outcome } = CODES[code];
      if (/^(run|install)\.|^unknown\.code$/.test(code)) return 'ask';
      return outcome === 'allow' && !onlyReads(code) ? 'escalate' : outcome;
    },
    review: 'changes',
    unattended: false,
    trustsContainment: false,
  },
  paranoid: {
    outcomeOf(code) {
      if (code === 'inert' || code === 'read.workspace') return 'allow';
      return CODES[code].outcome === 'deny' ? 'deny' : 'ask';
    },
    review: 'everything',
    unattended: false,
    trustsContainment: false,
  },
};
