import type { Effect, Target } from '@shellgate/protocol';
import type { Part } from '../analysis.ts';
import { overlaps } from '../paths/glob.ts';
import { isWithin, parentOf } from '../paths/path.ts';

const MOST_PATTERNS = 64;
/** These start a command with variables of their own choosing. */
const SETS_VARIABLES = /^(aws-vault|chamber|direnv|doppler|dotenvx?|env-cmd|heroku|infisical|op|railway|sops)$/;

/** What the parts so far may have done to tools' settings and variables, without saying so. Each is looked at once. */
export class EarlierParts {
  /** Something ran that was not understood, and may have switched any tool. */
  mayHaveSwitched = false;
  /** The variables that the command has not set itself are no longer those that it started with. */
  mayHaveSetVariables = false;
  /** Some part runs as another user, or wrote where nobody knows, so no settings file can be relied on. */
  private mayHaveChangedAnyFile = false;
  private readonly paths = new Set<string>();
  private readonly patterns: Target[] = [];
  private changedGitFiles = false;
  count = 0;

  constructor(private readonly workspace: string | undefined) {}

  add(part: Part): void {
    this.count++;
    if (part.skimmed === 'test' || part.skimmed === 'library') return;
    if (setsVariables(part)) this.mayHaveSetVariables = true;
    for (const effect of part.effects) if (effect.on === undefined) this.addEffect(effect, part);
  }

  loseTrack(): void {
    this.mayHaveSwitched = this.mayHaveChangedAnyFile = true;
  }

  hasChanged(file: string): boolean {
    if (this.mayHaveChangedAnyFile) return true;
    for (let path = file; path !== parentOf(path); path = parentOf(path))
      if (this.paths.has(path) || this.patterns.some((pattern) => overlaps(pattern.path, path))) return true;
    return false;
  }

  get hasChangedGitFiles(): boolean {
    return this.mayHaveChangedAnyFile || this.changedGitFiles;
  }

  private addEffect(effect: Effect, { skimmed }: Part): void {
    if (effect.kind === 'privilege') this.mayHaveChangedAnyFile = this.mayHaveSetVariables = true;
    const isUnread = effect.kind === 'unknown' && (effect.what === 'program' || effect.what === 'code');
    if (!skimmed && (isUnread || effect.kind === 'concealed')) this.mayHaveSwitched = true;
    if (effect.kind !== 'write' && effect.kind !== 'delete') return;
    if (effect.kind === 'write' && (effect.needed || (effect.change !== 'content' && effect.change !== 'create')))
      return;
    const { path, match } = effect;
    if (/\/(\.git(\/|$|config$)|git\/config$)/i.test(path)) this.changedGitFiles = true;
    // A formatter or a build that writes somewhere in the whole workspace is not aimed at a tool's settings.
    if (match === 'exact' && (this.workspace === undefined || !isWithin(this.workspace, path))) this.paths.add(path);
    else if (match === 'exact' || skimmed) return;
    else if (match === 'unknown' || this.patterns.length >= MOST_PATTERNS) this.mayHaveChangedAnyFile = true;
    else this.patterns.push(effect);
  }
}

function setsVariables({ program, args, effects }: Part): boolean {
  if (program === 'env') return args.some((word) => /^-($|[iu]|-(unset|ignore))/.test(word));
  if (program !== 'source' && program !== '.' && program !== 'eval')
    return SETS_VARIABLES.test(program) || args.some((word) => word.startsWith('--env-file'));
  // What a script that was read exports is followed like any assignment.
  return effects.some((effect) =>
    effect.kind === 'run' ? effect.name !== 'activate' : effect.kind !== 'read' || effect.secret,
  );
}
