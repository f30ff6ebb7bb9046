import type { Approval } from '@shellgate/protocol';
import { visible, visibleLine } from '@shellgate/text';

const MOST_FILES = 20;

/** What the user decides on. The agent's own text is indented, so that it cannot pose as the gate's. */
export function questionText(approval: Approval): string {
  const { commandText, context, intent, stdin, needs, evaluation, undo, runs } = approval;
  const lost = evaluation.findings.flatMap(({ loss }) => (loss ? [...loss.modified, ...loss.untracked] : []));
  const more = lost.length > MOST_FILES ? ` and ${lost.length - MOST_FILES} more` : '';
  const reasons = new Set([evaluation.reason, ...evaluation.findings.slice(1).map(({ reason }) => reason)]);
  const lines = [
    ...reasons,
    lost.length > 0 && `Lost: ${lost.slice(0, MOST_FILES).join(', ')}${more}`,
    needs && `It asks for: ${JSON.stringify(needs)}`,
    runs === 'unconfined' && 'It would run outside the sandbox.',
    undo.notCovered.length > 0 && `Undo would not cover: ${undo.notCovered.join('; ')}`,
    intent && `The agent says: ${intent}`,
  ];
  return [
    `Run this in ${visibleLine(context.cwd)}?`,
    indented(commandText),
    ...(stdin ? ['With this input:', indented(stdin)] : []),
    lines.flatMap((line) => (line ? visibleLine(line) : [])).join('\n'),
  ].join('\n\n');
}

function indented(text: string): string {
  return visible(text).replace(/^/gm, '    ');
}
