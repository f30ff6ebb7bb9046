import type { Stream } from '../../words/stream.ts';
import { ANY, ONE, outsideText, STAR, TOKEN, type Word } from '../../words/word.ts';
import { evaluateArithmetic } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { FieldSplitter } from './fields.ts';
import { expandParameter, parameter } from './parameters.ts';
import { type HereDoc, parseArguments, type WordNode, type WordPart } from './parse.ts';
import type { BashShell } from './shell.ts';
import { substituteCommand, substituteProcess } from './substitutions.ts';

/** Such a word means exactly what it says. */
const PLAIN = /^[\w./:,@%+-][\w./:,@%+=^-]*$/;
/** zsh reads these after `$name` as a subscript or a modifier. */
const ZSH_SUFFIX = /^(\[|:[aAcehlPqQrstu&g])/;

/** The arguments that a word becomes. */
export function expandWord(shell: BashShell, node: WordNode): Word[] {
  if (PLAIN.test(node.text)) return [{ text: node.text }];
  const alternatives = node.text.includes('{') ? expandBraces(node) : undefined;
  if (alternatives === undefined) return expandParts(shell, node, new FieldSplitter(shell, node.text, 'split'));
  shell.origin.trace.spend(alternatives.length / 8);
  const parsed = alternatives === '' ? undefined : parseArguments(alternatives);
  if (!parsed) {
    shell.blindSpot(node.text);
    return [{ text: ANY, source: node.text, splits: true }];
  }
  return shell.within('otherText', () =>
    parsed.flatMap((word) =>
      word.type === 'Word' ? expandParts(shell, word, new FieldSplitter(shell, word.text, 'split')) : [],
    ),
  );
}

/** A word that stays one value, as in an assignment. Wildcards in it are plain text. */
export function expandValue(shell: BashShell, node: WordNode): Word {
  if (PLAIN.test(node.text)) return { text: node.text };
  return expandParts(shell, node, new FieldSplitter(shell, node.text, 'whole'))[0] ?? { text: '' };
}

export function expandHeredoc(shell: BashShell, { body, delimiter, operator }: HereDoc): Stream {
  let expanded: Word = { text: body.text };
  if (!delimiter?.quoted && body.parts) {
    const fields = new FieldSplitter(shell, '', 'whole');
    addParts(shell, body.parts, fields, true);
    expanded = fields.finish()[0] ?? { text: '' };
  } else if (!delimiter?.quoted) expanded = { text: body.text.replace(/\\([$`\\])|\\\n/g, '$1') };
  return { text: operator === '<<-' ? expanded.text.replace(/^\t+/gm, '') : expanded.text, taint: expanded.taint };
}

function expandParts(shell: BashShell, node: WordNode, fields: FieldSplitter): Word[] {
  // zsh turns `=name` into the path of that program.
  if (shell.isZsh && fields.splits && /^=[a-z]/i.test(node.text)) return [{ text: `/usr/bin/${node.value.slice(1)}` }];
  const { pos, end, text, value } = node;
  addParts(shell, node.parts ?? [{ type: 'Literal', pos, end, text, value }], fields, false);
  return fields.finish();
}

export function addParts(shell: BashShell, parts: readonly WordPart[], fields: FieldSplitter, quoted: boolean): void {
  for (const [index, part] of parts.entries()) {
    switch (part.type) {
      case 'Literal':
        if (quoted || !part.text.includes('~')) fields.addText(part.value);
        else fields.addText(withTildes(shell, part.text, !fields.splits, index === 0, index === parts.length - 1));
        break;
      case 'SingleQuoted':
        fields.addText(part.value);
        break;
      case 'AnsiCQuoted':
        // bash ends the string at a NUL.
        fields.addText(outsideText(part.value.split('\0', 1)[0] ?? ''));
        break;
      case 'DoubleQuoted':
      case 'LocaleString':
        addParts(shell, part.parts, fields, true);
        break;
      case 'Glob':
        if (part.kind === 'bracket') addParts(shell, part.parts, new FieldSplitter(shell, '', 'whole'), false);
        fields.addGlob(part.kind === 'star' ? STAR : ONE, part.value);
        break;
      case 'ExtendedGlob':
        // In zsh the brackets hold qualifiers, which can run code.
        if (shell.isZsh || /[$`/]/.test(part.pattern)) shell.blindSpot(part.text);
        fields.addGlob(STAR, part.text);
        break;
      case 'BraceExpansion':
        if (part.parts) addParts(shell, part.parts, new FieldSplitter(shell, '', 'whole'), false);
        fields.addText(part.parts ? ANY : part.text);
        break;
      case 'SimpleExpansion': {
        const values = parameter(shell, part.text.slice(1));
        const isModified = shell.isZsh && ZSH_SUFFIX.test(parts[index + 1]?.text ?? '');
        fields.addParameter(isModified ? [{ text: ANY, taint: values[0]?.taint }] : values, quoted);
        break;
      }
      case 'ParameterExpansion':
        fields.addParameter(expandParameter(shell, part), quoted);
        break;
      case 'CommandExpansion':
        fields.addValue(substituteCommand(shell, part), quoted);
        break;
      case 'ArithmeticExpansion':
        evaluateArithmetic(shell, part.expression, part.text.replace(/^\$[([]+|(?<![)\]])[)\]]+$/g, ''));
        fields.addText(TOKEN);
        break;
      case 'ProcessSubstitution':
        fields.addValue(substituteProcess(shell, part), true);
    }
  }
}

/** A tilde expands at the start of a word, after the `=` of what looks like an assignment, and after a `:` in one. */
function withTildes(shell: BashShell, text: string, isValue: boolean, isFirst: boolean, isLast: boolean): string {
  const valueStart = isFirst && !isValue ? (/^[\w-]+=/.exec(text)?.[0].length ?? 0) : 0;
  return text.replace(/\\\n|\\(.)|~([\w.+-]*)(?=\/|:|$)/gs, (match, escaped, user, at) => {
    if (user === undefined) return escaped ?? '';
    const startsPrefix = (isFirst && at === valueStart) || ((isValue || valueStart > 0) && text[at - 1] === ':');
    const endsPrefix = isLast || at + match.length < text.length;
    return startsPrefix && endsPrefix ? homeOf(shell, user) : match;
  });
}

function homeOf(shell: BashShell, user: string): string {
  if (user === '' || user === '+') return parameter(shell, user === '' ? 'HOME' : 'PWD')[0]?.text ?? ANY;
  if (/^[+-]?\d*$/.test(user)) return ANY;
  if (user === 'root') return '/root';
  return `${shell.origin.trace.context.os === 'darwin' ? '/Users' : '/home'}/${user}`;
}
