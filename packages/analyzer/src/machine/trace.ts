import type { Context, RecordedDestination, Script, Target } from '@shellgate/protocol';
import type { Secret } from '@shellgate/text';
import type { Analysis, Part, Skimmed } from '../analysis.ts';
import type { Claims, Language, ScriptClaim } from '../claims.ts';
import { Switches } from '../destinations/switches.ts';
import type { Facts, Staging } from '../facts.ts';
import { matchesPath } from '../paths/glob.ts';
import type { Call, Program } from '../spec/spec.ts';
import type { Stream } from '../words/stream.ts';
import type { Word } from '../words/word.ts';
import { GivenVariables } from './given-variables.ts';
import { WrittenFiles } from './written-files.ts';

/** Reads text in a shell's language, starts a `Step` for each command in it, and returns what it prints. */
export type ShellReader = (source: string, callSite: CallSite, args: readonly Word[]) => Stream;

/** Says what a piece of code in a programming language does. */
export type Inspector = (source: string, args: readonly Word[], call: Call, role: CodeRole) => Claims;

export interface CodeRole extends Pick<ScriptClaim, 'uses'> {
  /** It is the project's own code, and not part of the command. */
  readonly isSkimmed: boolean;
}

/** What the analysis knows beforehand. */
export interface Knowledge {
  readonly shells: Partial<Record<Language, ShellReader>>;
  readonly inspectors: Partial<Record<Language, Inspector>>;
  program(name: string): Program | undefined;
  /** Kept apart, since many of the names mean something else outside Windows. */
  windowsProgram(name: string): Program | undefined;
  /** The operator's own secret paths. */
  readonly isSecret?: (path: string) => boolean;
  /** The policy minds which branch a commit lands on. */
  readonly resolvesCommits?: boolean;
  /** It minds which cluster or account a plain read goes to. */
  readonly resolvesReads?: boolean;
}

/**
 * Where and how one command starts. No field is optional: an object that a spread gives a new field gets a hidden class
 * of its own, and every later read of it is slow.
 */
export interface CallSite {
  readonly trace: Trace;
  readonly language: Language;
  readonly cwd: string;
  readonly stdin: Stream;
  readonly env: (name: string) => Word;
  readonly span: Part['span'];
  /** How many wrappers and scripts lie between this and the command's own text. */
  readonly depth: number;
  /** The first part of the pipeline that it stands in. */
  readonly pipelineStart: number | undefined;
  readonly on: string | undefined;
  readonly projectTools: boolean;
  readonly suspected: boolean;
  readonly skimmed: Skimmed | undefined;
}

export class TooComplex extends Error {}

/** One analysis in progress. */
export class Trace {
  readonly files = new WrittenFiles();
  readonly variables = new GivenVariables();
  readonly switches: Switches = new Switches(this);
  recordedDestinations: readonly RecordedDestination[] = [];
  /** The files that have been skimmed, each with what it was given. */
  readonly skimmed = new Set<string>();
  /** Set once any text is read more than once, as a loop's body is. */
  repeats = false;
  /** A shell prints each command before it runs it, as after `set -x`. */
  printsCommands = false;
  startsJob = false;
  /** The values that stand where a spec or a variable's name says that a secret does. */
  readonly secrets: Secret[] = [];
  /** What the command has added to git's index so far. */
  readonly stagings: Staging[] = [];
  private readonly parts: Part[] = [];
  private readonly scripts = new Map<string, string>();
  /** Loops, functions and braces can multiply without end, so work is rationed by the length of the text. */
  private allowance = 5000;

  constructor(
    readonly context: Context,
    readonly facts: Facts,
    readonly knowledge: Knowledge,
    commandLength: number,
    readonly command = '',
  ) {
    this.allowance += commandLength;
  }

  spend(amount: number): void {
    this.allowance -= amount;
    if (this.allowance < 0) throw new TooComplex();
  }

  /** A skim cannot use up the command's whole allowance. False when it ran out before its end. */
  skim(look: () => void): boolean {
    const { allowance } = this;
    try {
      look();
      return true;
    } catch (error) {
      if (!(error instanceof TooComplex)) throw error;
      return false;
    } finally {
      this.allowance = Math.max(this.allowance, allowance / 2);
    }
  }

  add(part: Part): void {
    this.parts.push(part);
  }

  get partCount(): number {
    return this.parts.length;
  }

  lastCall(): Part | undefined {
    return this.parts.findLast(({ program }) => program !== '');
  }

  partsSince(first: number): Part[] {
    this.spend((this.parts.length - first) / 8);
    return this.parts.slice(first);
  }

  /** Whether one of the parts from `first` on reads what is at this path. */
  hasReadSince(first: number, path: string): boolean {
    const effects = this.partsSince(first).flatMap((part) => part.effects);
    const takesIn = (read: Target): boolean =>
      read.path === path ||
      (read.match === 'glob' &&
        !read.path.includes('**') &&
        this.facts.typeOf(path) === 'file' &&
        matchesPath(read.path, path));
    return effects.some((effect) => effect.kind === 'read' && effect.access !== 'metadata' && takesIn(effect));
  }

  readScript(path: string): string | undefined {
    const known = this.scripts.get(path);
    if (known !== undefined) return known;
    const content = this.facts.readText(path);
    if (content === undefined) return undefined;
    this.scripts.set(path, content);
    this.allowance += content.length;
    return content;
  }

  finish(): Analysis {
    this.variables.markUnseenCode();
    this.switches.finish();
    const busy = this.parts.filter((part) => part.program !== '' || part.effects.length > 0);
    const parts = this.repeats ? [...new Map(busy.map((part) => [JSON.stringify(part), part])).values()] : busy;
    const scripts: Script[] = [];
    for (const [path, content] of this.scripts) scripts.push({ path, content });
    return { startsJob: this.startsJob, secrets: this.secrets, parts, scripts };
  }
}
