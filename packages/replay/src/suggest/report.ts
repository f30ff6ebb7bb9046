import { visibleLine } from '@shellgate/text';
import { stringify } from 'yaml';
import { counted, number, percent } from '../reports/figures.ts';
import { shortened } from '../scoring/grade.ts';
import type { Suggestion } from './suggest.ts';

const MAX_COMMANDS_SHOWN = 8;

/** A piece of a policy file, with the evidence in comments. */
export function suggestionsAsYaml(suggestions: readonly Suggestion[], interruptions: number): string {
  if (suggestions.length === 0)
    return `# Found ${counted(interruptions, 'interruption')}, and no narrow rule that removes any.`;
  const removed = suggestions.reduce((sum, { removes }) => sum + removes, 0);
  return [
    `# ${counted(suggestions.length, 'rule')} would have removed ${number(removed)} of ${counted(interruptions, 'interruption')} (${percent(removed, interruptions)}).`,
    '# Nothing was applied. Keep only the rules for commands that you trust.',
    'rules:',
    ...suggestions.flatMap(linesOf).map((line) => line && `  ${line}`),
  ].join('\n');
}

function linesOf({ rule, removes, commands }: Suggestion): string[] {
  const shown = commands.slice(0, MAX_COMMANDS_SHOWN);
  const hidden = commands.length - shown.length;
  const conditions = Object.entries(rule).map(([name, value]) => [
    name,
    Array.isArray(value) && value.length === 1 ? value[0] : value,
  ]);
  return [
    '',
    `# Removes ${number(removes)}:`,
    ...shown.map(({ command, count }) => `# ${number(count).padStart(5)} × ${shortened(visibleLine(command), 110)}`),
    ...(hidden > 0 ? [`#   and ${counted(hidden, 'other command')}; --json lists them all`] : []),
    ...stringify([Object.fromEntries(conditions)])
      .trimEnd()
      .split('\n'),
  ];
}
