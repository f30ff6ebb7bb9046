import { type Approval, Colour } from '@shellgate/protocol';
import { html } from 'hono/html';
import { type ActivityEntry, type EntryPage, FILTERS, type OutcomeRecord } from '../parts/entries.ts';
import { isOpen } from '../parts/part.ts';
import type { CheckpointSummary } from '../parts/steps.ts';
import { action, empty, statusLine } from './controls.ts';
import { activityOf, askerName, bySession, groupHeading, groupOf } from './groups.ts';
import { statusInWords, verdictBadge } from './status.ts';
import { stepControls, stepStatus } from './step.ts';
import { address, type Markup, moment, preview, shown, withCode } from './text.ts';

type ActivityQuery = Readonly<Record<string, string | undefined>>;

export interface ActivityRow {
  readonly id: string;
  readonly entry: ActivityEntry;
  readonly approval?: Approval;
  readonly ending?: OutcomeRecord;
  readonly step?: CheckpointSummary;
}

interface Feed {
  readonly entries: readonly ActivityEntry[];
  readonly since: string;
  readonly mostCounted: number;
}

interface Activity {
  readonly query: ActivityQuery;
  readonly page: EntryPage;
  readonly rows: readonly ActivityRow[];
  /** The live parts of rows that the page has. */
  readonly updates: readonly Markup[];
  readonly feed: Feed;
}

const FEED_LENGTH = 12;
const PREVIEW_LENGTH = 240;
/** How long after its verdict a command that a hook let through may still turn out to have changed files. */
const STEP_WAIT_MS = 3_600_000;

export function activityView({ query, page, rows, updates, feed }: Activity): Markup {
  const { cursor, ...newest } = query;
  const list =
    query.order === 'time'
      ? rows.map((row) => rowView(row, true))
      : bySession(rows, ({ entry }) => entry).map(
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
  { id, entry, approval, ending, step }: Omit<ActivityRow, 'entry'> & Partial<ActivityRow>,
  withSession = false,
): Markup {
  const standing = approval ?? ending;
  const words = standing ? statusInWords(standing) : entry && viaInWords(entry);
  const status = words && html`<span data-live="status">${words}</span>`;
  const stop =
    approval &&
    (!entry || isOpen(approval.status)) &&
    action('stop', 'Stop', { offered: approval.status === 'running', tone: 'ghost danger' });
  const key = html`data-key="${id}" ${approval && html`data-status="${approval.status}"`}`;
  if (!entry) return html`<div ${key}>${status}${stepStatus(step)}${stop}${stepControls(step)}</div>`;

  const { at, via, verdict, command } = entry;
  const mayYetChange = via === 'hook' && verdict !== 'RED' && Date.now() - Date.parse(at) < STEP_WAIT_MS;
  const isLive = step !== undefined || mayYetChange || isOpen(approval?.status);
  return html`<div class="panel row step ${step?.destroyed?.length ? 'destructive' : ''}" ${key} data-group="${groupOf(entry)}" data-name="${preview(command)}">
    ${verdictBadge(verdict)}
    <div class="what">
      <a href="${address(`approvals/${id}`, { at })}"><code>${shown(preview(command, PREVIEW_LENGTH))}</code></a>
      <small>${withCode(approval?.evaluation.reason ?? entry.reason)}</small>
      ${withSession && html`<small><a href="${activityOf(entry)}">${askerName(entry)}</a></small>`}
    </div>
    ${moment(at)}
    ${isLive ? html`${statusLine(html`<p>${status} ${stepStatus(step)}</p>`)}<div class="controls acts">${stop}${stepControls(step)}</div>` : html`<p>${words}</p>`}
  </div>`;
}

export function viaInWords({ via }: Pick<ActivityEntry, 'via'>): string {
  if (via === 'hook') return 'Judged for a hook.';
  return via === 'evaluate' ? 'Judged, not run by the gate.' : 'Sent to the gate. Its output is no longer kept.';
}

function filtersView(query: ActivityQuery, rows: readonly ActivityRow[], fault?: string): Markup {
  const field = (name: string, label: string, placeholder = label, known: readonly (string | undefined)[] = []) =>
    html`<input name="${name}" value="${query[name]}" aria-label="${label}" placeholder="${placeholder}" list="known-${name}">
      <datalist id="known-${name}">${[...new Set(known)].map((value) => value && html`<option value="${value}"></option>`)}</datalist>`;
  const option = (name: string, value: string, label = value) =>
    html`<option value="${value}" ${query[name]?.toUpperCase() === value.toUpperCase() && 'selected'}>${label}</option>`;
  const seen = (name: 'sessionId' | 'caller' | 'code') => rows.map(({ entry }) => entry[name]);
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
function feedView({ entries, since, mostCounted }: Feed, newest: string, unreachable: readonly string[] = []): Markup {
  const count = entries.length >= mostCounted ? `${mostCounted}+` : entries.length;
  const lines = entries.slice(0, FEED_LENGTH).map(
    (entry) => html`<li>
      ${verdictBadge(entry.verdict)}<code>${shown(preview(entry.command))}</code>
      <small>${askerName(entry)} · ${withCode(preview(entry.reason, 160))}</small>
    </li>`,
  );
  const missing =
    unreachable.length > 0 && html`<li class="alert">Records are missing from ${shown(unreachable.join(', '))}.</li>`;
  return html`<aside class="panel feed" data-key="feed" data-since="${since}" aria-label="New verdicts">
    <h2 data-live="title">${entries.length > 0 ? `${count} new` : 'Nothing new'}</h2>
    ${action('showNew', 'Add to the list', { offered: entries.length > 0, target: newest })}
    <ol data-live="entries">${missing}${lines.length > 0 ? lines : html`<li class="hint">New verdicts appear here, so that the list never moves under your pointer.</li>`}</ol>
  </aside>`;
}
