import { unknown } from '../../claims.ts';
import { locate } from '../../machine/locate.ts';
import type { CallSite } from '../../machine/trace.ts';
import { parentOf } from '../../paths/path.ts';
import { mergeTaint, type Taint } from '../../words/taint.ts';
import { ANY, hasUnknown, TOKEN, type Word } from '../../words/word.ts';
import { WindowsShell } from '../session.ts';

const PERCENT = /%%|%(~[a-z]*)?([\d*])|%([a-z_][\w()]*)(:[^%]{0,200})?%/gi;
const DELAYED = /!([a-z_][\w()]*)(?::[^!]{0,200})?!/gi;

/** One cmd process. */
export class Cmd extends WindowsShell {
  /** The variables of the `for` loops that are running. */
  readonly loopValues = new Map<string, Word>();
  /** Of the values that went into the current statement. */
  taint: Taint | undefined;

  constructor(
    origin: CallSite,
    /** A batch file's path and arguments. */
    private readonly args: readonly Word[],
  ) {
    super(origin);
  }

  /** Fills in `%NAME%` and `%1`. This comes before parsing, so a value can hold operators. */
  expandLine(line: string): string {
    return line.replace(PERCENT, (written, modifiers?: string, index?: string, name?: string, edit?: string) => {
      if (written === '%%') return '%';
      if (index !== undefined) return this.args.length === 0 ? written : this.argument(index, modifiers);
      const value = this.variable(name ?? '');
      if (hasUnknown(value.text) && this.state.get(name?.toUpperCase() ?? '')) this.record(unknown('word', written));
      return edit === undefined ? value.text : ANY;
    });
  }

  /** Fills in loop variables and `!NAME!`, which comes after parsing. */
  expandCommand(text: string): string {
    const looped = text.replace(/%(~[fdpnxsatz]*)?(\S)/g, (written, modifiers: string | undefined, name: string) => {
      const value = this.loopValues.get(name);
      this.taint = mergeTaint(this.taint, value?.taint);
      return value ? (/^(~f?)?$/.test(modifiers ?? '') ? value.text : ANY) : written;
    });
    return looped.replace(DELAYED, (_, name: string) => this.variable(name) && ANY);
  }

  private variable(name: string): Word {
    const [cwd = ANY, ...others] = this.state.cwds;
    const isSet = this.state.get(name.toUpperCase()) !== undefined;
    if (!isSet && /^cd$/i.test(name)) return { text: others.length > 0 ? ANY : cwd };
    if (!isSet && /^(errorlevel|date|time)$/i.test(name)) return { text: TOKEN };
    const value = this.environment(name);
    this.origin.trace.spend(value.text.length / 16);
    this.taint = mergeTaint(this.taint, value.taint);
    // Known folders are kept with forward slashes, which cmd would take for switches.
    return isSet ? value : { ...value, text: /^path$/i.test(name) ? ANY : value.text.replaceAll('/', '\\') };
  }

  private argument(index: string, modifiers = ''): string {
    const words = index === '*' ? this.args.slice(1) : this.args.slice(Number(index), Number(index) + 1);
    for (const word of words) this.taint = mergeTaint(this.taint, word.taint);
    const text = words
      .map((word) => (modifiers === '' && /\s/.test(word.text) ? `"${word.text}"` : word.text))
      .join(' ');
    if (modifiers.toLowerCase() === '~dp') return `${parentOf(locate(text, this.origin))}/`.replaceAll('/', '\\');
    return modifiers.length > 1 ? ANY : text;
  }
}
