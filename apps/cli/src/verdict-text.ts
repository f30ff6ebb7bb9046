import { styleText } from 'node:util';
import type { Evaluation } from '@shellgate/gate/internal';
import type { Effect, Finding, Verdict } from '@shellgate/protocol';
import { visibleLine } from '@shellgate/text';

const COLOURS = {
  GREEN: 'green',
  YELLOW: 'yellow',
  RED: 'red',
  allow: 'green',
  escalate: 'cyan',
  ask: 'yellow',
  deny: 'red',
} as const;
const LONGEST_PART = 200;

export function describeVerdict({
  verdict,
  code,
  reason,
  suggestion,
  tier,
  unseenCode,
  contained,
  findings,
}: Verdict): string {
  const notes = [code, tier, unseenCode && verdict === 'GREEN' && 'runs unseen code', contained && 'contained'].filter(
    Boolean,
  );
  const lost = new Set(findings.flatMap(({ loss }) => (loss ? [...loss.modified, ...loss.untracked] : [])));
  return [
    `${styleText('bold', styleText(COLOURS[verdict], verdict))} ${visibleLine(reason)} ${styleText('dim', `(${notes.join(', ')})`)}`,
    ...(lost.size > 0 ? [`  Lost: ${listed([...lost])}`] : []),
    ...(suggestion ? [`  Try: ${visibleLine(suggestion)}`] : []),
  ].join('\n');
}

/** Each part as it was resolved, its effects, and what the policy made of each. */
export function explain({ parts, allFindings, verdict }: Evaluation): string {
  const byEffect = new Map<number | undefined, Finding[]>();
  for (const finding of allFindings)
    if (!byEffect.get(finding.effect)?.push(finding)) byEffect.set(finding.effect, [finding]);
  const indexOf = new Map(verdict.effects.map((effect, index) => [effect, index]));
  const lines = parts.flatMap(({ program, args, effects, suspected }) => {
    const judged = effects.filter((effect) => indexOf.has(effect));
    if (suspected && judged.length === 0) return [];
    const words = visibleLine([program, ...args].join(' ').trim()) || '(the shell itself)';
    const rows = judged.flatMap((effect) =>
      (byEffect.get(indexOf.get(effect)) ?? []).map((finding) => row(finding, describeEffect(effect))),
    );
    return [
      styleText('bold', words.length > LONGEST_PART ? `${words.slice(0, LONGEST_PART)}…` : words),
      ...(rows.length > 0 ? rows : ['  no effects']),
    ];
  });
  return [...lines, ...(byEffect.get(undefined) ?? []).map((finding) => row(finding, finding.reason))].join('\n');
}

function row({ outcome, code }: Finding, text: string): string {
  return `  ${styleText(COLOURS[outcome], outcome.padEnd(8))} ${code.padEnd(28)} ${visibleLine(text)}`;
}

function describeEffect({ kind, ...details }: Effect): string {
  const shown = Object.entries(details).filter(
    ([, value]) => value !== undefined && value !== 'exact' && String(value) !== '',
  );
  const textOf = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : value);
  return [kind, ...shown.map(([name, value]) => (value === true ? name : `${name}=${textOf(value)}`))].join(' ');
}

function listed(files: readonly string[]): string {
  const shown = files.slice(0, 10).map(visibleLine).join(', ');
  return files.length > 10 ? `${shown} and ${files.length - 10} more` : shown;
}
