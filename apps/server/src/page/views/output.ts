import { stripVTControlCharacters } from 'node:util';
import Anser from 'anser';
import { html } from 'hono/html';
import { type Markup, preview, shown } from './text.ts';

const MOST_COLOURED_PIECES = 5000;

/** A program's output in its colours. Nothing else that a terminal would do is done, so no text is hidden or overwritten. */
export function coloured(output: string): Markup {
  const text = output.replace(/\r\n?/g, '\n');
  if (text.split('\x1b[', MOST_COLOURED_PIECES).length === MOST_COLOURED_PIECES)
    return shown(stripVTControlCharacters(text));
  const pieces = Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(
    ({ content, fg, decorations }) => {
      const classes = [fg?.replace('bright-', ''), decorations?.includes('bold') && 'ansi-bold']
        .filter(Boolean)
        .join(' ');
      const plain = shown(stripVTControlCharacters(content));
      return classes ? html`<span class="${classes}">${plain}</span>` : plain;
    },
  );
  return html`${pieces}`;
}

export function lastLine(output: string): string {
  return preview(
    stripVTControlCharacters(output)
      .trimEnd()
      .split(/[\r\n]/)
      .at(-1) ?? '',
    200,
  );
}

export function block(title: Markup | string, content: Markup): Markup {
  return html`<figure class="attachment"><figcaption>${title}</figcaption><pre tabindex="0"><code>${content}</code></pre></figure>`;
}
