import { type Evaluation, textOf } from '@shellgate/gate/internal';
import type { Finding, Verdict } from '@shellgate/protocol';
import { REDACTED } from '@shellgate/text';

/** What the gate decides about a host's file tools. All else is left to the host's own rules. */
const GUARDED =
  /^(secret|gate|device|wipe)\.|^policy\.(deny|ask|not-listed)$|^write\.(outside|runs-later|repository|access-control)$|^delete\.(outside|workspace)$/;
/** Where hosts have their agents keep plans and notes. */
const HOSTS_NOTES =
  /\/\.(claude\/(plans|agent-memory|projects\/[^/]+\/memory)|gemini\/tmp|copilot\/session-state|local\/share\/opencode\/plans)\/.*\.md$/;

export function guardedOnly(evaluation: Evaluation): Evaluation {
  const { verdict } = evaluation;
  if (verdict.verdict === 'GREEN') return evaluation;
  const findings = verdict.findings.filter((finding) => GUARDED.test(finding.code) && !isNote(finding, verdict));
  const [main] = findings;
  if (!main) {
    const reason = "The host's own rules decide about this use of a file.";
    const left = { verdict: 'GREEN', code: 'inert', reason, suggestion: null, findings } as const;
    return { ...evaluation, outcome: 'allow', verdict: { ...verdict, ...left } };
  }
  const { outcome, code, reason, suggestion = null } = main;
  const colour = outcome === 'deny' ? 'RED' : 'YELLOW';
  return { ...evaluation, outcome, verdict: { ...verdict, verdict: colour, code, reason, suggestion, findings } };
}

function isNote({ code, effect = -1 }: Finding, { effects }: Verdict): boolean {
  const written = effects[effect];
  return code === 'write.outside' && written?.kind === 'write' && HOSTS_NOTES.test(written.path);
}

/** An agent that was shown a file without its secrets may write back what it saw. Gives the file that would suffer. */
export function blotsOutSecret(evaluation: Evaluation, newText: string): string | undefined {
  if (!newText.includes(REDACTED)) return undefined;
  return evaluation.verdict.effects
    .flatMap((effect) => (effect.kind === 'write' ? effect.path : []))
    .find((path) => {
      const text = textOf(path);
      return !text.includes(REDACTED) && evaluation.redactor.redact(text) !== text;
    });
}
