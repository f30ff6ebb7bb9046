const PLAIN = /^[ -~\n\t]*$/;

/** Spells out what a reader would not see, so that untrusted text cannot disguise itself or drive a terminal. */
export function visible(text: string): string {
  // Building the pattern below takes a millisecond, which a hook would notice.
  if (PLAIN.test(text)) return text;
  // Controls, invisible and direction-changing characters, and spaces that only look like one.
  const hidden = /[^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}\p{Cs}\p{Default_Ignorable_Code_Point}]|[^\P{Zs} ]/gu;
  return text.replace(hidden, (character) => {
    const code = character.codePointAt(0) ?? 0;
    return `‹U+${code.toString(16).toUpperCase().padStart(4, '0')}›`;
  });
}

/** The same on one line, for tables and lists. */
export function visibleLine(text: string): string {
  return visible(text).replaceAll('\n', '↵').replaceAll('\t', ' ');
}
