import type { Effect } from '@shellgate/protocol';
import type { Part } from '../analysis.ts';
import type { Trace } from '../machine/trace.ts';
import { EarlierParts } from './earlier-parts.ts';
import type { GivenOptions } from './given-options.ts';

export type Family = 'git' | 'kubernetes' | 'aws' | 'gcloud' | 'azure' | 'terraform' | 'database';

/** What a tool will choose from now on. */
export interface Choice {
  /** The settings that it is kept in. */
  readonly scope?: string;
  /** Absent when it is not known. */
  readonly value?: string;
}

/** A part that changes where later ones land, such as `git checkout` or `kubectl config use-context`. */
export interface Switch extends Choice {
  readonly family: Family;
  readonly part: Part;
  readonly cwd: string;
  readonly depth: number;
  /** Read only when a later part needs them. */
  readonly options: () => GivenOptions;
  /** It only adds or moves commits. */
  readonly keepsDestination?: boolean;
}

/** Past this many, nothing that they could change is resolved. */
const MOST_SWITCHES = 64;

/** The switches in one command so far. */
export class Switches {
  /** Those that have certainly succeeded on the way here, as in an `&&` chain. */
  readonly certain: Switch[] = [];
  private readonly all: Switch[] = [];
  private readonly resolved: { family: Family; effects: Effect[]; index: number; isOvertaken?: boolean }[] = [];
  private earlierParts: EarlierParts | undefined;

  constructor(private readonly trace: Trace) {}

  add(change: Switch, pipelineStart: number | undefined): void {
    if (this.all.length < MOST_SWITCHES) this.all.push(change);
    else this.earlier().loseTrack();
    if (change.keepsDestination) return;
    this.trace.spend(this.resolved.length / 64);
    for (const earlier of this.resolved) {
      if (earlier.family !== change.family) continue;
      earlier.isOvertaken = true;
      if (pipelineStart !== undefined && earlier.index >= pipelineStart) unresolve(earlier.effects);
    }
  }

  /** The simple command that has just been read, of this name, exited with 0. */
  confirm(program: string | undefined, depth: number): void {
    const last = this.all.at(-1);
    if (!last || last.part.program !== program || last.depth !== depth || last.part.suspected) return;
    if (last.part === this.trace.lastCall()) this.certain.push(last);
  }

  of(family: Family): Switch[] {
    this.trace.spend(this.all.length / 64);
    return this.all.filter((change) => change.family === family);
  }

  /** What the parts before the one at `index` may have done. */
  earlier(index = 0): EarlierParts {
    this.earlierParts ??= new EarlierParts(this.trace.context.workspace);
    const { earlierParts } = this;
    if (index > earlierParts.count)
      for (const part of this.trace.partsSince(earlierParts.count).slice(0, index - earlierParts.count))
        earlierParts.add(part);
    return earlierParts;
  }

  noteResolved(family: Family, effects: Effect[], index: number): void {
    this.resolved.push({ family, effects, index });
  }

  /** In a loop, a trap or the background, a switch that is written later may happen first. */
  finish(): void {
    if (!this.trace.repeats && !this.trace.startsJob) return;
    for (const { effects, isOvertaken } of this.resolved) if (isOvertaken) unresolve(effects);
  }
}

function unresolve(effects: Effect[]): void {
  for (const [index, effect] of effects.entries()) {
    if (!effect.destination) continue;
    const kind = effect.destination.kind === 'tag' ? 'branch' : effect.destination.kind;
    effects[index] = { ...effect, destination: { kind }, ...('commits' in effect && { commits: undefined }) };
  }
}
