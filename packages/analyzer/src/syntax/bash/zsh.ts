import { redirectOffsets } from './parse.ts';

/** zsh's ways to overwrite a file regardless (`>!`, `>>|`, `&>!`) and to append both outputs (`>>&`). */
const ZSH_REDIRECT = /&>>?[!|]|(?<!\d)(>&[!|]|>>&[!|]?)|>>[!|]|>!/g;

/** The same script with bash's operators in their places. No position moves, and quoted text stays as it is. */
export function withBashRedirects(source: string): string {
  if (source.search(ZSH_REDIRECT) < 0) return source;
  const everywhere = source.replace(ZSH_REDIRECT, inBash);
  const offsets = redirectOffsets(everywhere);
  return source.replace(ZSH_REDIRECT, (operator, _, at: number) => (offsets.has(at) ? inBash(operator) : operator));
}

function inBash(operator: string): string {
  return `${operator.includes('&') ? '&' : ''}${operator.includes('>>') ? '>>' : '>'}`.padEnd(operator.length);
}
