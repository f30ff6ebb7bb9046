import { Colour } from '@shellgate/protocol';
import { visible } from '@shellgate/text';
import type { Counts } from '../../scoring/summary.ts';
import { number } from '../figures.ts';
import { escaped } from '../markup.ts';

export type Filter = Readonly<Record<string, string>>;

/** A link that filters the table. `count` lets the table say when it holds fewer rows than the chart counted. */
export function filterLink(filter: Filter, count: number, content = number(count), attributes = ''): string {
  const query = new URLSearchParams(
    Object.entries(filter).map(([name, value]): [string, string] => [name, visible(value)]),
  );
  return `<a href="#${escaped(String(query))}" data-count="${count}" ${attributes}>${content}</a>`;
}

export function segment(filter: Filter, count: number, tone: string, name: string): string {
  const label = `${number(count)} ${name}`;
  const attributes = `class="${tone}" style="flex:${count}" title="${label}" aria-label="${label}" tabindex="-1"`;
  return count > 0 ? filterLink(filter, count, '', attributes) : '';
}

export function verdictBar(counts: Counts, filter: Filter = {}): string {
  const segments = Colour.options.map((verdict) => segment({ ...filter, verdict }, counts[verdict], verdict, verdict));
  return `<div class="bar">${segments.join('')}</div>`;
}

export function section(title: string, body: string, className = 'wide'): string {
  return `<section class="${className}"><h2>${title}</h2>${body}</section>`;
}

export function table(className: string, head: string, rows: readonly string[]): string {
  return `<table class="${className}"><thead><tr>${head}</thead>${rows.join('\n')}</table>`;
}

/** The values are markup. */
export function definitions(entries: readonly (readonly [name: string, value: string])[]): string {
  return `<dl>${entries.map(([name, value]) => `<dt>${name}<dd>${value}`).join('')}</dl>`;
}
