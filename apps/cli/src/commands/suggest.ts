import { existsSync } from 'node:fs';
import { loadSettings } from '@shellgate/gate';
import { GateError, type Rule, type Settings } from '@shellgate/protocol';
import {
  findSources,
  Interruptions,
  type ReplayFileOptions,
  replayFiles,
  suggestionsAsYaml,
  suggestRules,
} from '@shellgate/replay';
import { recordsFolder } from '@shellgate/store';
import type { Command } from 'commander';
import { wholeNumber, withFileFlags } from '../replay/flags.ts';
import { openOfflineGate } from '../replay/offline-gate.ts';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';

interface SuggestCommandFlags extends SettingsFlags, ReplayFileOptions {
  readonly top: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withFileFlags(withSettingsFlags(command))
    .argument('[file...]', 'anything that replay reads (default: the audit log)')
    .option('--top <n>', 'how many rules to propose', wholeNumber, 10)
    .option('--json', 'print the rules, and every command that they change, as JSON')
    .action(suggest);
}

async function suggest(paths: string[], flags: SuggestCommandFlags): Promise<void> {
  const settings = loadSettings(gateOptions(flags));
  const sources = findSources(paths.length > 0 ? paths : [auditLogOf(settings)]);
  const gate = openOfflineGate(settings);
  const interruptions = new Interruptions();
  const badRecords = await replayFiles(sources, {
    ...flags,
    ...gate,
    onResult: (result) => interruptions.add(result),
    onDecision: (decision) => interruptions.addDecision(decision),
  });
  const withRules = (rules: readonly Rule[]) =>
    openOfflineGate({ ...settings, rules: [...settings.rules, ...rules] }).evaluate;
  const suggestions = await suggestRules(interruptions, { top: flags.top, redact: gate.redact, withRules });
  const { total } = interruptions;
  console.log(
    flags.json
      ? JSON.stringify({ version: 1, interruptions: total, suggestions }, null, 2)
      : suggestionsAsYaml(suggestions, total),
  );
  if (badRecords > 0) process.exitCode = 2;
}

function auditLogOf({ home }: Settings): string {
  const folder = recordsFolder(home);
  if (!existsSync(folder))
    throw new GateError('not-found', `There is no audit log in ${home} yet. Name a file to read instead`);
  return folder;
}
