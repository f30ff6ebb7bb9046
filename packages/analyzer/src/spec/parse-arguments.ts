import { type Claims, mayRun, unknown } from '../claims.ts';
import { mayBeOption, type Word } from '../words/word.ts';
import { globAsOutput } from './argument-types.ts';
import { type Grammar, grammarOf } from './grammar.ts';
import { bindOperands } from './operands.ts';
import { type FoundOption, optionsIn } from './options.ts';
import type { Call, Spec } from './spec.ts';

export interface ParsedArguments {
  readonly subcommand: string;
  readonly operands?: readonly Word[];
  /** What the options and operands mean by themselves, and whatever was not understood. */
  readonly claims: Claims;
  /** What they mean together. */
  readonly effects?: (call: Call) => Claims;
}

/** The one option parser, which every spec shares. */
export function parseArguments(spec: Spec, words: readonly Word[]): ParsedArguments {
  return new ArgumentParser(grammarOf(spec), words).parse();
}

class ArgumentParser {
  private readonly given = new Map<string, unknown>();
  private readonly claims: Claims[] = [];
  private readonly operands: Word[] = [];
  private subcommand = '';
  private dashesAt: number | undefined;
  private next = 0;
  private sawUnknownOption = false;

  constructor(
    private grammar: Grammar,
    private readonly words: readonly Word[],
  ) {}

  parse(): ParsedArguments {
    for (let word = this.take(); word; word = this.take()) {
      if (this.asksForHelp(word)) return { subcommand: this.subcommand, claims: this.claims };
      if (!this.readsOptions()) this.operands.push(word);
      else if (word.text === '--') this.dashesAt = this.operands.length;
      else if (this.isOption(word)) for (const option of optionsIn(word, this.grammar)) this.readOption(option, word);
      else if (!this.readOperand(word)) return { subcommand: this.subcommand, claims: this.claims };
    }
    return this.finish();
  }

  private take(): Word | undefined {
    return this.words[this.next++];
  }

  private readsOptions(): boolean {
    const { syntax } = this.grammar;
    return syntax !== 'no-options' && this.dashesAt === undefined && (syntax !== 'posix' || this.operands.length === 0);
  }

  private isOption({ text }: Word): boolean {
    return text.length > 1 && (text[0] === '-' || (text[0] === '+' && this.grammar.options.has(text)));
  }

  /** Only as the last word with no operand before it: BSD programs read it as one more operand. */
  private asksForHelp({ text }: Word): boolean {
    if (this.next < this.words.length || this.operands.length > 0 || this.dashesAt !== undefined) return false;
    // Where letters can be bundled, `-help` is four options.
    if (text === '-help') return this.grammar.syntax === 'words';
    return text === '--help' || (text === '--version' && this.words.length === 1);
  }

  private readOption({ spelling, type, joined }: FoundOption, word: Word): void {
    // `--dry-run=false` must not count as a dry run.
    const negated = type?.takes === 'nothing' && type.name !== undefined && joined && joined.text !== 'true';
    if (!type || negated) {
      this.sawUnknownOption = true;
      if (type?.name !== undefined && /dry/i.test(type.name)) this.given.set(type.name, false);
      this.claims.push(unknown('option', negated ? word : spelling), mayRun(this.possibleValues(word)));
      return;
    }
    const value = joined ?? (type.takes === 'nothing' || type.takes === 'attached' ? { text: '' } : this.take());
    if (!value) return;
    const second = type.takes === 'two-values' ? this.take() : undefined;
    for (const each of [word, value, second]) if (each?.splits) this.doubt(each);
    if (type.claims) this.claims.push(type.claims(second ?? value), globAsOutput(type, second ?? value));
    if (type.name === undefined) return;
    if (type.takes === 'nothing')
      this.given.set(type.name, type.counts ? Number(this.given.get(type.name) ?? 0) + 1 : true);
    else this.valuesOf(type.name).push(second ?? value);
    while (type.takes === 'the-rest' && this.next < this.words.length)
      this.valuesOf(type.name).push(this.take() ?? value);
  }

  /** An undeclared option may take a secret or a command, and in a wrapper it hides where the command starts. */
  private possibleValues(option: Word): readonly Word[] {
    if (this.grammar.syntax === 'posix') return this.words.slice(this.next - 1);
    const following = this.words[this.next];
    return following?.text.includes(' ') ? [option, following] : [option];
  }

  private valuesOf(name: string): Word[] {
    if (!Array.isArray(this.given.get(name))) this.given.set(name, []);
    return this.given.get(name) as Word[];
  }

  /** False when the rest cannot be read. */
  private readOperand(word: Word): boolean {
    const { spec } = this.grammar;
    const child = this.operands.length === 0 ? this.grammar.subcommand(word.text) : undefined;
    if (child) {
      this.grammar = child;
      this.subcommand = this.subcommand ? `${this.subcommand} ${word.text}` : word.text;
    } else if (spec.operands || !spec.subcommands) {
      if (mayBeOption(word)) this.doubt(word);
      this.operands.push(word);
    } else if (this.sawUnknownOption) {
      // Perhaps that option's value, with the subcommand still to come.
      this.sawUnknownOption = false;
    } else {
      this.claims.push(unknown('subcommand', word), mayRun(this.words.slice(this.next - 1)));
      return false;
    }
    return true;
  }

  private doubt(word: Word): void {
    if (!this.grammar.spec.harmlessOptions) this.claims.push(unknown('word', word));
  }

  private finish(): ParsedArguments {
    const { claims, subcommand } = this;
    const { spec, defaults } = this.grammar;
    if (spec.subcommands && !spec.operands && !spec.effects) claims.push(unknown('subcommand', '(none)'));
    const args = { ...defaults };
    this.given.forEach((value, name) => {
      args[name] = value;
    });
    const complete = bindOperands(this.grammar.operands, this.operands, this.dashesAt, args, claims);
    const { effects } = spec;
    return {
      subcommand,
      operands: this.operands,
      claims,
      effects: complete && effects ? (call) => effects(args, call) : undefined,
    };
  }
}
