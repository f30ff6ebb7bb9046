import { grammarOf } from '../spec/grammar.ts';
import { optionsIn } from '../spec/options.ts';
import type { Spec } from '../spec/spec.ts';
import { ANY, mayBeOption, type Word, withText } from '../words/word.ts';

interface GivenOption {
  readonly spelling: string;
  /** For an undeclared option, the word that may be its value. */
  readonly value: Word | undefined;
  readonly isDeclared: boolean;
  /** It follows an undeclared option, whose value it may be. */
  readonly mayBeValue: boolean;
}

/** In every tool whose destination is resolved, these take no value. */
const TAKES_NOTHING =
  /^(-[Ay]|--(all(-namespaces)?|atomic|create-namespace|debug|force|install|now|overwrite|prune|quiet|recursive|wait|yes|no-[\w-]+))$/;

/** A call's options by their spellings, including those that its spec leaves undeclared or unnamed. */
export class GivenOptions {
  /** With the subcommands. */
  readonly words: Word[] = [];
  /** Without them. */
  readonly operands: Word[] = [];
  /** Where `--` stands among the operands. */
  dashesAt: number | undefined;
  /** A word is not known, and may turn out to be any option. */
  isOpen = false;
  private readonly options: GivenOption[] = [];

  constructor(spec: Spec, args: readonly Word[]) {
    let grammar = grammarOf(spec);
    let mayBeValue = false;
    for (let next = 0; next < args.length; ) {
      const word = args[next++] as Word;
      const readsOptions = this.dashesAt === undefined && (grammar.syntax !== 'posix' || this.operands.length === 0);
      if (readsOptions && mayBeOption(word)) this.isOpen = true;
      if (readsOptions && word.text === '--') this.dashesAt = this.operands.length;
      else if (readsOptions && /^-./.test(word.text)) {
        const found = optionsIn(word, grammar);
        const isDeclared = found.every(({ type }) => type);
        const [name = '', assigned] = word.text.split(/=(.*)/s);
        for (const { spelling, type, joined } of found) {
          const own = joined ?? (assigned === undefined ? undefined : withText(word, assigned));
          const value = type ? (joined ?? (type.takes === 'value' ? args[next++] : undefined)) : (own ?? args[next]);
          if (type && value?.splits) this.isOpen = true;
          this.options.push({ spelling: type ? spelling : name, value, isDeclared, mayBeValue });
          if (!type && found.length > 1 && word.text.startsWith('--')) break;
        }
        mayBeValue = !isDeclared && assigned === undefined && !TAKES_NOTHING.test(word.text);
        continue;
      } else {
        const child = this.operands.length === 0 ? grammar.subcommand(word.text) : undefined;
        this.words.push(word);
        if (child) grammar = child;
        else this.operands.push(word);
      }
      mayBeValue = false;
    }
  }

  get hasUndeclared(): boolean {
    return this.options.some(({ isDeclared }) => !isDeclared);
  }

  /** The subcommands and operands as one text. */
  get line(): string {
    return this.words.map(({ text }) => text).join(' ');
  }

  has(spellings: string): boolean {
    const wanted = spellings.split(' ');
    return this.options.some(({ spelling }) => wanted.includes(spelling));
  }

  /** The value of each use of the option. One that may have been meant, shortened or hidden, is an unknown word. */
  all(spellings: string): Word[] {
    const wanted = spellings.split(' ');
    return this.options.flatMap(({ spelling, value, isDeclared, mayBeValue }) => {
      if (wanted.includes(spelling)) return mayBeValue || !value ? { text: ANY } : value;
      const mayStandFor = (name: string): boolean =>
        name.startsWith('--')
          ? name.startsWith(spelling)
          : /^-[^-]/.test(spelling) && spelling.includes(name.charAt(1));
      return !isDeclared && wanted.some(mayStandFor) ? { text: ANY } : [];
    });
  }

  /** The text of the last one, which is unknown if any word may be this option. Empty when it is not given. */
  last(spellings: string): string {
    return this.isOpen ? ANY : (this.all(spellings).at(-1)?.text ?? '');
  }
}
