import { mergeTaint, type Taint } from '../../words/taint.ts';
import { ANY, DEEP, endsWithStar, globText, hasUnknown, STAR, type Word } from '../../words/word.ts';
import type { BashShell } from './shell.ts';

/** Builds the arguments that one word becomes, splitting and globbing what is not quoted. */
export class FieldSplitter {
  readonly splits: boolean;
  private readonly done: Word[] = [];
  private text: string | undefined;
  private taint: Taint | undefined;
  private maySplit = false;
  private pieces = 0;
  private maybeEmpty = false;
  private holdsJob = false;

  constructor(
    private readonly shell: BashShell,
    private readonly source: string,
    mode: 'split' | 'whole',
  ) {
    this.splits = mode === 'split';
  }

  addText(text: string): void {
    if (text !== '') this.pieces++;
    this.text = (this.text ?? '') + text;
  }

  addGlob(marker: string, written: string): void {
    // `**` reaches into folders in zsh, and in bash once `globstar` is on.
    if (this.splits && marker === STAR && this.text && endsWithStar(this.text))
      this.text = this.text.slice(0, -1) + DEEP;
    else this.addText(this.splits ? marker : written);
  }

  /** Several values are the elements of `$@` or an array. */
  addParameter(values: readonly Word[], quoted: boolean): void {
    for (const [index, value] of values.entries()) {
      if (index > 0 && this.splits) this.endField();
      else if (index > 0) this.addText(' ');
      // zsh neither splits nor globs a parameter, but drops an empty one.
      if (quoted || value.text !== '') this.addValue(value, quoted || this.shell.isZsh);
    }
  }

  addValue(value: Word, quoted: boolean): void {
    this.shell.origin.trace.spend(value.text.length / 256);
    this.maybeEmpty ||= value.maybeEmpty === true;
    const isWhole = quoted || !this.splits;
    const text = isWhole || this.shell.state.get('IFS') === undefined || /^\w*$/.test(value.text) ? value.text : ANY;
    for (const [index, piece] of (isWhole ? [text] : text.split(/[ \t\n]+/)).entries()) {
      if (index > 0) this.endField();
      if (isWhole || piece !== '') this.addText(isWhole || !/[*?[]/.test(piece) ? piece : globText(piece));
      this.taint = mergeTaint(this.taint, value.taint);
      this.holdsJob ||= value.isJob === true;
      this.maySplit ||= this.splits && (value.splits === true || (!quoted && hasUnknown(piece)));
    }
  }

  finish(): Word[] {
    this.endField();
    return this.done;
  }

  private endField(): void {
    const { text, source, taint, maySplit, maybeEmpty, pieces } = this;
    // `"$found"/*` is `/*` when nothing was found.
    const isUnsure = maybeEmpty && pieces > 1;
    if (text !== undefined) {
      this.done.push({
        text: isUnsure ? text + ANY : text,
        source,
        taint,
        splits: maySplit,
        maybeEmpty: maybeEmpty && !isUnsure,
        isJob: this.holdsJob && pieces === 1,
      });
    }
    this.text = this.taint = undefined;
    this.maySplit = this.holdsJob = false;
    this.pieces = 0;
  }
}
