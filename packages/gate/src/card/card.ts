import { type Approval, approversOf } from '@shellgate/protocol';
import { type EffectWords, effectInWords } from './effects.ts';

export interface Piece {
  readonly text: string;
  readonly risky: boolean;
}

export interface Assurance {
  readonly safe: boolean;
  readonly text: string;
}

/** What an approver reads, worded once for the page and the terminal. All of its text is untrusted. */
export interface Card {
  readonly command: readonly Piece[];
  readonly otherReasons: readonly string[];
  readonly effects: readonly (EffectWords & { readonly risky: boolean })[];
  readonly losses: readonly { readonly state: string; readonly path: string }[];
  /** Scripts, input and variables: the rest of what would run. */
  readonly attachments: readonly { readonly title: string; readonly text: string }[];
  /** How it would run. Empty once nothing is left to decide. */
  readonly assurances: readonly Assurance[];
}

const RUNS: Record<Approval['runs'], Assurance> = {
  confined: { safe: true, text: 'Runs in the sandbox' },
  unconfined: { safe: false, text: 'Runs without a sandbox' },
  'by-caller': { safe: false, text: 'The agent runs it itself, outside the sandbox' },
};

export function cardFor(approval: Approval): Card {
  const { findings, effects, reason } = approval.evaluation;
  const flagged = new Set(findings.map(({ effect }) => effect));
  const lost = (state: 'modified' | 'untracked') =>
    [...new Set(findings.flatMap(({ loss }) => loss?.[state] ?? []))].map((path) => ({ state, path }));
  return {
    command: markedCommand(approval),
    otherReasons: [...new Set(findings.map((finding) => finding.reason))].filter((other) => other !== reason),
    effects: effects.map((effect, index) => ({ ...effectInWords(effect), risky: flagged.has(index) })),
    losses: [...lost('modified'), ...lost('untracked')],
    attachments: attachments(approval),
    assurances: approval.status === 'pending' ? assurances(approval) : [],
  };
}

function assurances(approval: Approval): Assurance[] {
  return [
    RUNS[approval.runs],
    ...reportedFacts(approval),
    ...needWarnings(approval),
    ...undoAssurances(approval.undo),
    ...repeats(approval),
    ...namedApprovers(approval),
  ];
}

/** The pieces always add up to the whole command, however the findings' spans overlap. */
function markedCommand({ commandText, evaluation }: Approval): Piece[] {
  const spans = evaluation.findings.flatMap(({ span }) => (span ? [span] : [])).sort((a, b) => a[0] - b[0]);
  const pieces: Piece[] = [];
  let position = 0;
  for (const [start, end] of spans) {
    if (end <= position) continue;
    pieces.push({ text: commandText.slice(position, start), risky: false });
    pieces.push({ text: commandText.slice(Math.max(position, start), end), risky: true });
    position = end;
  }
  return [...pieces, { text: commandText.slice(position), risky: false }].filter(({ text }) => text);
}

function attachments({ scripts, stdin = '', env = {}, needs = {} }: Approval): Card['attachments'] {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const access = [
    ...(needs.network ? ['network'] : []),
    ...(needs.read ?? []).map((path) => `read ${path}`),
    ...(needs.write ?? []).map((path) => `write ${path}`),
    ...(needs.secrets ?? []).map((path) => `use the secret ${path}`),
    ...(needs.ports ?? []).map((port) => `the host's port ${port}`),
  ];
  return [
    ...scripts
      .filter(({ manifest }) => manifest?.shown !== 'nothing')
      .map(({ path, content, manifest }) => ({
        title: `${manifest ? 'Uncommitted lines of' : 'Script'} ${path}`,
        text: content,
      })),
    { title: 'Standard input', text: stdin },
    { title: 'Variables', text: variables.join('\n') },
    { title: 'Extra access asked for', text: access.join('\n') },
  ].filter(({ text }) => text);
}

function needWarnings({ needs: { secrets = [], ports = [] } = {} }: Approval): Assurance[] {
  return [
    ...secrets.map((path) => `The code can read the secret ${path}. Its values are redacted from the output`),
    ...ports.map((port) => `Changes to the service on port ${port} cannot be undone`),
  ].map((text) => ({ safe: false, text }));
}

function reportedFacts({ evaluation: { reported } }: Approval): Assurance[] {
  if (!reported) return [];
  const kinds = [
    reported.files.length > 0 && 'files',
    reported.env.length > 0 && 'variables',
    reported.git && 'git state',
    reported.destinations === true && 'destinations',
  ];
  const what = new Intl.ListFormat('en').format(kinds.filter((kind) => kind !== false)) || 'paths';
  return [{ safe: false, text: `The caller reported the ${what} that this rests on. The gate could not check that` }];
}

function namedApprovers({ evaluation }: Approval): Assurance[] {
  const approvers = approversOf(evaluation);
  return approvers ? [{ safe: true, text: `Only ${approvers.join(' or ')} can approve it` }] : [];
}

export function repeats({ identical }: Approval): Assurance[] {
  if (!identical) return [];
  const times = identical + 1;
  return [{ safe: false, text: `Sent ${times} times. One decision settles them all, so it would run ${times} times` }];
}

function undoAssurances({ possible, notCovered }: Approval['undo']): Assurance[] {
  if (!possible) return [{ safe: false, text: 'Cannot be undone' }];
  const gaps = notCovered.map((gap) => ({ safe: false, text: `Undo does not cover: ${gap}` }));
  return [{ safe: true, text: 'Changes to the workspace can be undone' }, ...gaps];
}
