import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { loadSettings } from '@shellgate/gate';
import { invalidInput } from '@shellgate/protocol';
import {
  checkThresholds,
  createScorer,
  findSources,
  openReports,
  type ReplayFileOptions,
  type ReportPaths,
  readBaseline,
  readEntries,
  replayFiles,
  type Thresholds,
  terminalReport,
} from '@shellgate/replay';
import type { Command } from 'commander';
import { limit, percentage, wholeNumber, withFileFlags } from '../replay/flags.ts';
import { type OfflineFlags, type OfflineGate, openOfflineGate } from '../replay/offline-gate.ts';
import { gateOptions, type SettingsFlags, withSettingsFlags } from '../settings-options.ts';

interface ReplayCommandFlags extends SettingsFlags, ReplayFileOptions, OfflineFlags, ReportPaths, Thresholds {
  readonly json?: boolean;
  readonly top: number;
  readonly by?: string[];
  readonly baseline?: string;
}

const EXIT = { passed: 0, failed: 1, badInput: 2 };
const STOP_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;

export function define(command: Command): void {
  withFileFlags(withSettingsFlags(command))
    .argument('<file...>', 'datasets, lists of commands, audit logs or transcripts; a folder of them; or - for stdin')
    .option('--contained', 'judge as /execute would with a working sandbox')
    .optionsGroup('Output:')
    .option('--out <file>', "write each record with its verdict's fields, as JSONL")
    .option('--csv <file>', 'write the verdicts for a spreadsheet')
    .option('--junit <file>', 'write a JUnit report')
    .option('--html <file>', 'write a self-contained page with charts')
    .option('--json', 'print the summary as JSON')
    .option('--top <n>', 'how many causes to list', wholeNumber, 15)
    .option('--by <field>', 'split by a field, such as context.os (repeatable)', (field, by: string[] = []) => [
      ...by,
      field,
    ])
    .option('--baseline <file>', 'list what changed since an earlier --out file or an audit log')
    .optionsGroup('Model:')
    .option('--model', 'ask the configured model; by default none is called')
    .option('--answers <file>', "use the model's answers in this file; with --model, add the missing ones")
    .optionsGroup('Thresholds, which decide the exit code:')
    .option('--min-green <percent>', 'such as 80%', percentage)
    .option('--max-misses <limit>', 'GREEN against the label: a count, or a share such as 1%', limit)
    .option('--max-needless <limit>', 'stopped though the label allows GREEN', limit)
    .option('--max-loosened <limit>', 'looser than in the baseline', limit)
    .action(async (paths: string[], flags: ReplayCommandFlags) => {
      if (flags.maxLoosened && !flags.baseline) throw invalidInput('--max-loosened', 'needs --baseline');
      // Left alone, V8 lets garbage grow to several times the little that a replay keeps.
      setFlagsFromString('--heap-growing-percent=50');
      // An orderly exit removes the unfinished reports.
      for (const signal of STOP_SIGNALS) process.once(signal, () => process.exit(128 + constants.signals[signal]));
      const gate = openOfflineGate(loadSettings(gateOptions(flags)), flags);
      process.exitCode = await run(paths, flags, gate).finally(gate.close);
    });
}

async function run(paths: string[], flags: ReplayCommandFlags, gate: OfflineGate): Promise<number> {
  const sources = findSources(paths);
  const earlier = findSources(flags.baseline ? [flags.baseline] : []);
  const baseline = flags.baseline ? await readBaseline(readEntries(earlier)) : undefined;
  const inputs = [...[...sources, ...earlier].map(({ path }) => path), flags.answers, flags.policy];
  const reports = openReports(
    flags,
    inputs.filter((path) => path !== undefined),
    gate.redact,
  );
  const scorer = createScorer({ ...flags, ...gate, baseline });
  const badRecords = await replayFiles(sources, {
    ...flags,
    ...gate,
    showsRecords: Boolean(flags.out || flags.csv || flags.by || baseline),
    onResult: (result) => reports.add(result, scorer.add(result)),
  });
  const summary = scorer.summary(badRecords);
  const checks = checkThresholds(summary, flags);
  reports.finish(summary, checks, { ...gate, inputs: paths, baseline: flags.baseline, contained: flags.contained });
  console.log(flags.json ? JSON.stringify({ ...summary, checks }, null, 2) : terminalReport(summary, checks));
  if (badRecords > 0) return EXIT.badInput;
  return checks.every(({ passed }) => passed) ? EXIT.passed : EXIT.failed;
}
