import type { Outcome, Verdict } from './verdict.ts';

export const STRICTNESS: Readonly<Record<Outcome, number>> = { allow: 0, escalate: 1, ask: 2, deny: 3 };

/** The outcome for a whole command. With `contain` it is allowed, but only inside the sandbox and after a checkpoint. */
export type CommandOutcome = Outcome | 'contain';

/**
 * How a command would run.
 * - contained: the gate runs it in a sandbox that passed its self-test, after a checkpoint.
 * - unconfined: the gate runs it, and no sandbox works.
 * - delegated: isolation is somebody else's job. The caller runs it, or the operator has switched confinement off.
 */
export type Containment = 'contained' | 'unconfined' | 'delegated';

/** Who may approve, where rules say so: those whom every such rule names. */
export function approversOf({ findings }: Pick<Verdict, 'findings'>): string[] | undefined {
  const [first, ...others] = findings.flatMap(({ approvers }) => (approvers ? [approvers] : []));
  return first?.filter((name) => others.every((names) => names.includes(name)));
}
