import { visible } from '@shellgate/text';

/** Untrusted text for HTML or XML, in an element or an attribute. */
export function escaped(text: string): string {
  return visible(text)
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}
