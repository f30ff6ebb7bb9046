import type { Context, Effect, Needs, RecordedDestination, Script } from '@shellgate/protocol';
import type { Secret } from '@shellgate/text';

/** A script or recipe that the command starts, code that others build on or that a tool made, or a test. */
export type Skimmed = 'script' | 'library' | 'test';

/** One simple command, wherever it stands: in a list, a substitution, a wrapper or a script. */
export interface Part {
  /** Without its folder, such as `git`; empty for a part that starts no program. */
  readonly program: string;
  /** Such as `pr view`; empty when there is none. */
  readonly subcommand: string;
  readonly args: readonly string[];
  /** The arguments that are neither subcommands, options nor their values, where a spec tells them apart. */
  readonly operands?: readonly string[];
  /** Where it stands in the command. A part of a script has the place of the command that runs the script. */
  readonly span: readonly [start: number, end: number];
  readonly effects: readonly Effect[];
  /** Found among the arguments of something unknown, which may or may not run it. */
  readonly suspected: boolean;
  /** Suspected because it stands in the project's own code, which counts as unseen and may never reach it. */
  readonly skimmed?: Skimmed;
}

export interface Analysis {
  readonly parts: readonly Part[];
  /** The files whose text went into the analysis. */
  readonly scripts: readonly Script[];
  /** It puts something in the background, such as a server. */
  readonly startsJob: boolean;
  /** The secret values that the request spells out, which nothing may show. */
  readonly secrets: readonly Secret[];
}

/** A command and everything else that decides what it does. */
export interface Subject {
  readonly command: string | readonly string[];
  readonly context: Context;
  readonly stdin?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly needs?: Needs;
  /** For a replay: where its calls landed when it was recorded. */
  readonly destinations?: readonly RecordedDestination[];
}
