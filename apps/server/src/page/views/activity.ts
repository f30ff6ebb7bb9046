import { type Approval, type AuditEntryOf, type AuditLink, type AuditPage, Colour } from '@shellgate/protocol';
import { html } from 'hono/html';
import { isOpen } from '../parts/part.ts';
import type { Step } from '../parts/steps.ts';
import { action, empty, statusLine } from './controls.ts';
import { activityOf, askerName, bySession, groupHeading, groupOf } from './groups.ts';
import { statusInWords, verdictBadge } from './status.ts';
import { stepControls, stepStatus } from './step.ts';
import { address, commandLine, type Markup, moment, preview, shown, withCode } from './text.ts';

export type VerdictRecord = AuditEntryOf<'verdict'> & AuditLink;
type Query = Readonly<Record<string, string | undefined>>;

export interface Row {
  readonly id: string;
  readonly record: VerdictRecord;
  readonly approval?: Approval;
  readonly step?: Step;
}

interface Feed {
  readonly records: readonly VerdictRecord[];
  readonly since: string;
  readonly mostCounted: number;
}

interface Activity {
  readonly query: Query;
  readonly page: AuditPage & { readonly fault?: string };
  readonly rows: readonly Row[];
  /** The live parts of rows that the page has. */
  readonly updates: readonly Markup[];
  readonly feed: Feed;
}

export const FILTERS = ['grep', 'verdict', 'session', 'caller', 'code', 'since', 'until'] as const;

const FEED_LENGTH = 12;
const PREVIEW_LENGTH = 240;
/** How long after its verdict a command that a hook let through may still turn out to have changed files. */
const STEP_WAIT_MS = 3_600_000;

export function activityView({ query, page, rows, updates, feed }: Activity): Markup {
  const { cursor, ...newest } = query;
  const list =
    query.order === 'time'
      ? rows.map((row) => rowView(row, true))
      : bySession(rows, ({ record }) => record).map(
          ([asker, own]) => html`${groupHeading(asker)}${own.map((row) => rowView(row))}`,
        );
  const isFiltered = FILTERS.some((name) => query[name]);
  return html`<div class="activity">
    ${filtersView(query, rows, page.fault)}
    ${feedView(feed, address('activity', newest), page.unreachable)}
    <div class="list">
      ${isFiltered ? empty('Nothing matches', 'No verdict fits these filters.') : empty('No activity yet', 'Every command that the gate judges appears here.')}
      ${list}
    </div>
    <nav class="paging" aria-label="Pages">
      ${cursor && html`<a href="${address('activity', newest)}">← Newest</a>`}
      ${page.next && html`<a href="${address('activity', { ...newest, cursor: page.next })}">Older →</a>`}
    </nav>
    ${updates}
  </div>`;
}

export function rowView(
  { id, record, approval, step }: Omit<Row, 'record'> & Partial<Row>,
  withSession = false,
): Markup {
  const status = approval && html`<span data-live="status">${statusInWords(approval)}</span>`;
  const stop =
    approval &&
    (!record || isOpen(approval.status)) &&
    action('stop', 'Stop', { offered: approval.status === 'running', tone: 'ghost danger' });
  const key = html`data-key="${id}" ${approval && html`data-status="${approval.status}"`}`;
  if (!record) return html`<div ${key}>${status}${stepStatus(step)}${stop}${stepControls(step)}</div>`;

  const { at, via, verdict, reason } = record;
  const command = commandLine(record.command);
  const mayYetChange = via === 'hook' && verdict !== 'RED' && Date.now() - Date.parse(at) < STEP_WAIT_MS;
  const isLive = step !== undefined || mayYetChange || isOpen(approval?.status);
  const said = html`<p>${status ?? viaInWords(record)} ${isLive && stepStatus(step)}</p>`;
  return html`<div class="panel row step" ${key} data-group="${groupOf(record)}" data-name="${preview(command)}">
    ${verdictBadge(verdict)}
    <div class="what">
      <a href="${address(`approvals/${id}`, { at })}"><code>${shown(preview(command, PREVIEW_LENGTH))}</code></a>
      <small>${withCode(reason)}</small>
      ${withSession && html`<small><a href="${activityOf(record)}">${askerName(record)}</a></small>`}
    </div>
    ${moment(at)}
    ${isLive ? html`${statusLine(said)}<div class="controls acts">${stop}${stepControls(step)}</div>` : said}
  </div>`;
}

export function viaInWords({ via }: VerdictRecord): string {
  if (via === 'hook') return 'Judged for a hook.';
  return via === 'evaluate' ? 'Judged, not run by the gate.' : 'Its output is no longer kept.';
}

function filtersView(query: Query, rows: readonly Row[], fault?: string): Markup {
  const field = (name: string, label: string, placeholder = label, known: readonly (string | undefined)[] = []) =>
    html`<input name="${name}" value="${query[name]}" aria-label="${label}" placeholder="${placeholder}" list="known-${name}">
      <datalist id="known-${name}">${[...new Set(known)].map((value) => value && html`<option value="${value}"></option>`)}</datalist>`;
  const option = (name: string, value: string, label = value) =>
    html`<option value="${value}" ${query[name]?.toUpperCase() === value.toUpperCase() && 'selected'}>${label}</option>`;
  const seen = (name: 'sessionId' | 'caller' | 'code') => rows.map(({ record }) => record[name]);
  return html`<form class="filters" role="search" autocomplete="off">
    <input name="grep" type="search" value="${query.grep}" aria-label="Search commands" placeholder="Search commands">
    <select name="verdict" aria-label="Verdict"><option value="">Any verdict</option>${Colour.options.map((colour) => option('verdict', colour))}</select>
    <button>Search</button>
    <details ${['session', 'caller', 'code', 'since', 'until', 'order'].some((name) => query[name]) && 'open'}>
      <summary>More filters</summary>
      <div>
        ${field('session', 'Session', 'Session', seen('sessionId'))}
        ${field('caller', 'Caller', 'Caller', seen('caller'))}
        ${field('code', 'Rule', 'Rule: git.*', seen('code'))}
        ${field('since', 'Since', 'Since: 2h')}
        ${field('until', 'Until', 'Until: a date')}
        <select name="order" aria-label="Order"><option value="">By session</option>${option('order', 'time', 'By time')}</select>
      </div>
    </details>
    ${fault && html`<p class="alert" role="alert">${shown(fault)}</p>`}
  </form>`;
}

/** New verdicts flow through a box of fixed size, in which nothing can be clicked. */
function feedView({ records, since, mostCounted }: Feed, newest: string, unreachable: readonly string[] = []): Markup {
  const count = records.length >= mostCounted ? `${mostCounted}+` : records.length;
  const entries = records.slice(0, FEED_LENGTH).map(
    (record) => html`<li>
      ${verdictBadge(record.verdict)}<code>${shown(preview(commandLine(record.command)))}</code>
      <small>${askerName(record)} · ${withCode(preview(record.reason, 160))}</small>
    </li>`,
  );
  const missing =
    unreachable.length > 0 && html`<li class="alert">Records are missing from ${shown(unreachable.join(', '))}.</li>`;
  return html`<aside class="panel feed" data-key="feed" data-since="${since}" aria-label="New verdicts">
    <h2 data-live="title">${records.length > 0 ? `${count} new` : 'Live'}</h2>
    ${action('showNew', 'Add to the list', { offered: records.length > 0, target: newest })}
    <ol data-live="entries">${missing}${entries.length > 0 ? entries : html`<li class="hint">New verdicts appear here, so that the list never moves under your pointer.</li>`}</ol>
  </aside>`;
}
