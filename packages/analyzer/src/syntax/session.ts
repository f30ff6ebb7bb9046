import type { Part } from '../analysis.ts';
import { type Claims, concealed, setVariable } from '../claims.ts';
import { record } from '../machine/step.ts';
import type { CallSite, Trace } from '../machine/trace.ts';
import { absolute, normalize } from '../paths/path.ts';
import type { Stream } from '../words/stream.ts';
import { ANY, hasMarker, hasUnknown, type Word } from '../words/word.ts';
import { certainlyExists } from './bash/builtins/directories.ts';
import { ShellState } from './bash/state.ts';

const MOST_ROUNDS = 4;
const CHANGES_LOOKUP = /^(PATHEXT|COMSPEC|PSMODULEPATH)$/;

/** Every folder entered during one analysis. In these shells a script's `cd` moves its caller too. */
const entered = new WeakMap<Trace, string[]>();

/** What PowerShell and cmd have in common: a folder, an environment, and code that may not run. */
export class WindowsShell {
  /** Environment variables are kept under their names in upper case. */
  readonly state: ShellState;
  span: Part['span'];
  /** Where the shell still is if a `cd` in the current statement failed. */
  private ifCdFailed: string[] = [];
  private readonly entered: string[];

  constructor(readonly origin: CallSite) {
    this.state = new ShellState(origin.cwd, (name) => (/[A-Z]/.test(name) ? origin.env(name) : { text: ANY }));
    this.span = origin.span;
    this.entered = entered.get(origin.trace) ?? [];
    entered.set(origin.trace, this.entered);
  }

  /** One for each folder that the shell may be in. */
  callSites(stdin: Stream = this.origin.stdin): CallSite[] {
    const { cwds } = this.state;
    if (cwds.length > 1) this.origin.trace.repeats = true;
    return cwds.map((cwd) => ({ ...this.origin, cwd, stdin, env: this.environment, span: this.span }));
  }

  readonly environment = (name: string): Word => this.state.elementsOf(name.toUpperCase())[0] ?? { text: '' };

  setEnvironment(name: string, value: Word): void {
    const upper = name.toUpperCase();
    if (hasMarker(name) || !/^[_\d]*[A-Z]/.test(upper)) {
      this.record(concealed('blind-spot', 'a variable whose name is computed'));
      return;
    }
    this.state.set(upper, { elements: [value] });
    this.record(CHANGES_LOOKUP.test(upper) ? setVariable('PATH', ANY) : setVariable(upper, value));
  }

  record(claims: Claims, words?: readonly Word[]): void {
    for (const callSite of this.callSites()) record(claims, callSite, words);
  }

  /** Points findings at a stretch of the text, when that text is the command itself. */
  pointAt(span: Part['span']): void {
    if (this.origin.depth === 0) this.span = span;
  }

  /** Code that may be skipped or cut short. */
  maybe<Result>(run: () => Result): Result {
    const mark = this.state.mark();
    const result = run();
    this.state.join(mark);
    return result;
  }

  /** Code that runs any number of times. It is read again until that teaches nothing new. */
  repeatedly<Result>(run: () => Result): Result {
    const { trace } = this.origin;
    trace.repeats = true;
    for (let round = 1; ; round++) {
      const [mark, { revision }, moves] = [this.state.mark(), trace.files, this.entered.length];
      const result = run();
      const isSettled = this.state.join(mark).length === 0 && trace.files.revision === revision;
      if (isSettled || round > MOST_ROUNDS) return result;
      if (round === MOST_ROUNDS) this.forget(this.entered.length > moves ? [ANY] : []);
    }
  }

  changeDirectory(target: Word): void {
    this.state.cwds = this.callSites().map((callSite) => {
      const path = absolute(target.text, callSite.cwd, callSite.trace.context);
      const destination = hasUnknown(path) ? ANY : normalize(path);
      if (target.maybeEmpty || !certainlyExists(destination, callSite)) this.ifCdFailed.push(callSite.cwd);
      this.entered.push(destination);
      return destination;
    });
  }

  get hasMoved(): boolean {
    return this.entered.length > 0;
  }

  /** Goes back to some folder that the shell has been in. */
  goBack(): void {
    this.state.cwds = [this.origin.cwd, ...this.entered, ...(this.hasMoved ? [] : [ANY])];
  }

  /** From here on it is not known whether the pending `cd` commands worked. */
  settleCd(): void {
    if (this.ifCdFailed.length > 0) this.state.cwds = [...this.state.cwds, ...this.ifCdFailed.splice(0)];
  }

  /** Runs other code inside this very shell, where it can change any variable and the folder. */
  sharing<Result>(run: () => Result): Result {
    const before = this.entered.length;
    const result = run();
    this.forget(this.entered.slice(before));
    return result;
  }

  private forget(folders: readonly string[]): void {
    this.state.forget();
    this.state.cwds = [...this.state.cwds, ...folders];
  }
}
