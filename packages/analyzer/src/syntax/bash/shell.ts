import type { Part } from '../../analysis.ts';
import { type Claims, concealed, secret, setVariable } from '../../claims.ts';
import { mattersWithoutExport } from '../../machine/environment.ts';
import { noteVariable } from '../../machine/given-secrets.ts';
import { record } from '../../machine/step.ts';
import type { CallSite } from '../../machine/trace.ts';
import type { Stream } from '../../words/stream.ts';
import { mergeTaint } from '../../words/taint.ts';
import { ANY, type Word, type WordLike } from '../../words/word.ts';
import type { ParsedScript } from './parse.ts';
import { ShellState } from './state.ts';

const LONGEST_VALUE = 1 << 20;

/** The shell overwrites these, or refuses to change them. */
const KEPT_BY_THE_SHELL =
  /^(_|BASH\w*|S?RANDOM|(EPOCH)?SECONDS|EPOCHREALTIME|LINENO|E?UID|PPID|GROUPS|FUNCNAME|PIPESTATUS|DIRSTACK|HISTCMD|SHELLOPTS|COPROC\w*)$/;

/** A function or an alias. Unless it is `certain`, the name may still mean a program. */
export interface FunctionOrAlias {
  readonly bodies: (() => Stream)[];
  certain: boolean;
  called: boolean;
}

/** What the walk offers to expansions and builtins, which run code of their own. */
export interface Walker {
  script(shell: BashShell, script: ParsedScript | undefined): Stream;
  text(shell: BashShell, source: string): Stream;
}

/** One shell process, as far as it can be known without running it. */
export class BashShell {
  readonly state: ShellState;
  readonly functions = new Map<string, FunctionOrAlias>();
  /** The functions that are running, each with its local variables and what they hid. */
  readonly frames: {
    readonly name: string;
    readonly hidden: Map<string, ReturnType<ShellState['get']>>;
    returned: boolean;
  }[] = [];
  /** The `>(…)` substitutions of the current command, to be read again once it is known what it writes. */
  readonly sinks: ((input: Stream) => void)[] = [];
  readonly traps: string[] = [];
  readonly options = { errexit: false, allexport: false };
  readonly associativeArrays = new Set<string>();
  /** Where the shell still is if a `cd` in the current statement failed. */
  ifCdFailed: string[] = [];
  /** For a simple command in a pipeline, the first of the parts that run alongside it. */
  pipelineStart: number | undefined;
  stdin: Stream;
  span: Part['span'];
  /** Each counts the enclosing constructs of its kind. */
  readonly inside = { nesting: 0, uncertain: 0, condition: 0, loop: 0, fork: 0, otherText: 0 };

  constructor(
    readonly origin: CallSite,
    readonly walker: Walker,
  ) {
    this.state = new ShellState(origin.cwd, (name) => (name === '@' ? { text: ANY, splits: true } : origin.env(name)));
    this.stdin = origin.stdin;
    this.span = origin.span;
    if (origin.depth > 0) this.inside.otherText++;
  }

  get isZsh(): boolean {
    return this.origin.language === 'zsh';
  }

  /** One for each folder that the shell may be in. */
  callSites(): CallSite[] {
    const { cwds } = this.state;
    if (cwds.length > 1) this.origin.trace.repeats = true;
    return cwds.map((cwd) => ({
      ...this.origin,
      cwd,
      stdin: this.stdin,
      env: this.exported,
      span: this.span,
      pipelineStart: this.pipelineStart,
    }));
  }

  private readonly exported = (name: string): Word => {
    const binding = this.state.get(name);
    if (!binding) return this.origin.env(name);
    const value = binding.elements[0] ?? { text: '' };
    return binding.exported || mattersWithoutExport(name)
      ? value
      : { text: ANY, source: `$${name}`, taint: value.taint };
  };

  record(claims: Claims): void {
    if (claims) for (const callSite of this.callSites()) record(claims, callSite);
  }

  blindSpot(text: WordLike): void {
    this.record(concealed('blind-spot', text));
  }

  /** After `set -x`, even a value that no program is given is printed. */
  traced(value: Word): Word {
    const name = value.taint?.secret;
    if (name !== undefined && this.origin.trace.printsCommands) this.record(secret('show', name));
    return value;
  }

  assign(name: string, elements: readonly Word[], exported = false): void {
    noteVariable(name, elements[0], this.origin.trace);
    const before = this.state.attributesOf(name);
    const stored = elements.map((word) =>
      before?.special || KEPT_BY_THE_SHELL.test(name) || word.text.length > LONGEST_VALUE
        ? { text: ANY, taint: mergeTaint(word.taint, this.state.get(name)?.elements[0]?.taint) }
        : word,
    );
    const isExported = exported || before?.exported || this.options.allexport;
    this.state.set(name, { elements: stored, exported: isExported, special: before?.special });
    // A prompt is expanded again each time that it is shown, as `set -x` does.
    if (/^PS[0-4]$/.test(name) && /\$\(|`/.test(stored[0]?.text ?? '')) this.blindSpot(name);
    // zsh ties `path` to `PATH`.
    const seenAs = this.isZsh && /^(cd)?path$/.test(name) ? name.toUpperCase() : name;
    if (isExported || mattersWithoutExport(seenAs)) this.record(setVariable(seenAs, stored[0] ?? ''));
  }

  /** Has the running function, if any, put the variable back when it returns. True when that is new. */
  makeLocal(name: string): boolean {
    const hidden = this.frames.at(-1)?.hidden;
    if (!hidden || hidden.has(name)) return false;
    hidden.set(name, this.state.get(name));
    return true;
  }

  within<Result>(construct: keyof BashShell['inside'], run: () => Result): Result {
    this.inside[construct]++;
    const { present } = this.origin.trace.files;
    const made = present.length;
    const result = run();
    if (construct === 'uncertain' && present.length > made) present.length = made;
    this.inside[construct]--;
    return result;
  }

  /** Code that may be skipped or cut short. */
  maybe<Result>(run: () => Result): Result {
    const mark = this.state.mark();
    const result = this.within('uncertain', run);
    this.state.join(mark);
    return result;
  }

  /** Code in a subshell, whose changes do not last. */
  isolated<Result>(run: () => Result): Result {
    const { ifCdFailed, stdin } = this;
    const mark = this.state.mark();
    this.ifCdFailed = [];
    const result = this.within('uncertain', run);
    this.state.undo(mark);
    this.ifCdFailed = ifCdFailed;
    this.stdin = stdin;
    return result;
  }

  /** From here on it is not known whether the pending `cd` commands worked. */
  settleCd(): void {
    if (this.ifCdFailed.length > 0) this.state.cwds = [...this.state.cwds, ...this.ifCdFailed.splice(0)];
  }

  define(name: string, body: () => Stream, certain: boolean): void {
    const earlier = certain ? undefined : this.functions.get(name);
    this.functions.set(name, {
      bodies: [...(earlier?.bodies.slice(-7) ?? []), body],
      certain: certain || !!earlier?.certain,
      called: false,
    });
  }
}
