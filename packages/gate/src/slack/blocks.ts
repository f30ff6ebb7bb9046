// Whatever an agent wrote goes in plain text only, so it can ping nobody and forge no link.
import { visible } from '@shellgate/text';

/** Slack takes 3,000 characters in a text object, counted after escaping. */
export const MAX_TEXT_LENGTH = 2900;

export interface MessageText {
  /** It is also sent as mark-up, so it must hold nothing that an agent wrote. */
  readonly headline: string;
  readonly lines: readonly (string | undefined)[];
  readonly url?: string;
}

export function messageOf({ headline, lines, url }: MessageText) {
  const link = { type: 'mrkdwn', verbatim: true, text: `<${escaped(url ?? '')}|Open in shellgate>` };
  const blocks: { type: string; [field: string]: unknown }[] = [
    { type: 'header', text: plain(headline) },
    // Without `expand`, Slack folds a long text away behind "see more".
    ...lines.flatMap((line) => (line ? { type: 'section', text: plain(line), expand: true } : [])),
    ...(url ? [{ type: 'section', text: link }] : []),
  ];
  return { text: headline, blocks, unfurl_links: false, unfurl_media: false };
}

export function asShown(untrusted: string): string {
  return escaped(visible(untrusted));
}

export function plain(untrusted: string): object {
  const text = asShown(untrusted);
  const cut = () => text.slice(0, MAX_TEXT_LENGTH).replace(/&\w*$|[\ud800-\udbff]$/, '');
  const shown = text.length > MAX_TEXT_LENGTH ? `${cut()}… [shortened: open it in shellgate to see the rest]` : text;
  return { type: 'plain_text', text: shown, emoji: false };
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
