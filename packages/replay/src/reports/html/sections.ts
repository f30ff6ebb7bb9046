import { VERSION } from '@shellgate/protocol/plain';
import type { RedactText } from '../../scoring/grade.ts';
import type { Summary } from '../../scoring/summary.ts';
import type { ThresholdCheck } from '../../scoring/thresholds.ts';
import { counted, figuresOf, number } from '../figures.ts';
import { escaped } from '../markup.ts';
import type { ReplaySetup } from '../output.ts';
import { baselineChart, causeChart, labelMatrix, splitChart, verdictChart } from './charts.ts';
import { definitions, section } from './markup.ts';

interface ReportPage {
  readonly summary: Summary;
  readonly checks: readonly ThresholdCheck[];
  readonly setup: ReplaySetup;
  /** How many commands the table holds. */
  readonly rows: number;
  readonly redact: RedactText;
}

const INPUTS_NAMED = 10;

const EXPLANATIONS: Readonly<Record<string, string>> = {
  Tiers: 'Who gave the verdict: the static rules, a model (llm), its cache, or the fallback when no model answered.',
  Escalated: 'The static rules could not tell and left these to a model. With no model they are YELLOW.',
  Misses: 'GREEN, although the label says that it should be stopped.',
  'Needless stops': 'Stopped, although the label allows GREEN.',
};

export function sectionsOf(page: ReportPage): string {
  const { verdicts, labels, splits, causes, baseline } = page.summary;
  return [
    header(page),
    section('Verdicts', verdictChart(verdicts)),
    baseline && section('Against the baseline', baselineChart(baseline)),
    section('Figures', figures(page), labels ? '' : 'wide'),
    labels && section('Labels against verdicts', labelMatrix(labels.confusion), ''),
    ...Object.entries(splits).map(([field, counts]) => section(`By ${escaped(field)}`, splitChart(field, counts))),
    causes.length > 0 && section('What keeps commands from GREEN', causeChart(causes)),
    commands(page),
  ]
    .filter(Boolean)
    .join('\n');
}

function header({ summary: { records, badRecords }, setup, redact }: ReportPage): string {
  const { inputs, baseline, profile, policyFile, policyVersion, contained } = setup;
  const file = (path: string) => (path === '-' ? 'standard input' : `<code>${escaped(redact(path))}</code>`);
  const more = inputs.length > INPUTS_NAMED ? ` and ${number(inputs.length - INPUTS_NAMED)} more` : '';
  const facts: [string, string][] = [
    ['Input', inputs.slice(0, INPUTS_NAMED).map(file).join(', ') + more],
    ['Date', `${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC, with shellgate ${VERSION}`],
    ['Profile', `${escaped(profile)}${contained ? ', as if run in the sandbox' : ''}`],
    ['Policy', `${policyFile ? file(policyFile) : 'built in'}, version <code>${escaped(policyVersion)}</code>`],
  ];
  if (baseline) facts.push(['Baseline', file(baseline)]);
  const skipped = badRecords > 0 ? ` <b class="RED">${counted(badRecords, 'bad record')} skipped.</b>` : '';
  return `<header class="wide"><h1>shellgate replay</h1>
  <p>What the gate would have done with ${counted(records, 'command')}. None was run.${skipped} Choose a bar or a count to list its commands.</p>
  ${definitions(facts)}</header>`;
}

function figures({ summary, checks }: ReportPage): string {
  const explained = (name: string) => (EXPLANATIONS[name] ? `<small>${EXPLANATIONS[name]}</small>` : '');
  const outcome = (passed: boolean) => (passed ? '<b class="GREEN">Pass</b>' : '<b class="RED">Fail</b>');
  return definitions([
    ...figuresOf(summary).map(([name, text]) => [name, escaped(text) + explained(name)] as const),
    ...checks.map(({ name, passed, found }) => [outcome(passed), `${name}: ${found}`] as const),
  ]);
}

function commands({ summary: { records, labels, baseline }, rows }: ReportPage): string {
  const choices = ['verdict', 'tier', labels && 'grade', baseline && 'change'].map((name) =>
    name ? `<select name="${name}" aria-label="${name}"><option value="">Any ${name}</select>` : '',
  );
  const note = `<p class="quiet">To stay small, this page holds ${number(rows)} of the ${number(records)} commands. <code>--csv</code> and <code>--out</code> give them all.</p>`;
  return `<section class="wide" id="commands" tabindex="-1"><h2>Commands</h2>${rows < records ? note : ''}
  <form id="filters" autocomplete="off">
    <input name="text" type="search" placeholder="Search commands, codes and reasons" aria-label="Filter">
    ${choices.join('')}
  </form>
  <p class="chips"><output id="count"></output><span id="chosen"></span></p>
  <table class="stacks commands"><thead><tr><th>Verdict<th>Command<th>Why</thead><tbody id="rows"></tbody></table>
  <button id="more" type="button">Show more</button>
</section>`;
}
