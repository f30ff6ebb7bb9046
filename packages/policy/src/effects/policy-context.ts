import { type Facts, isManifest, isWithin, type Part, relativeTo, rootOf, tempFolderOf } from '@shellgate/analyzer';
import type { Containment, Context, Effect, Loss, Target } from '@shellgate/protocol';
import { shortenSafely } from '@shellgate/text';
import type { Code } from '../codes.ts';

/** What an effect is judged against. */
export interface PolicyContext {
  readonly context: Context;
  readonly facts: Facts;
  /** The running gate's own files and folders. */
  readonly gatePaths: readonly string[];
  readonly containment: Containment;
  /** What the command has done so far that puts Facts out of date. */
  readonly earlier: {
    changedRepository: boolean;
    staged: boolean;
    readonly movedTo: string[];
    readonly manifests: string[];
    /** Files that it deletes by name and that may be lost, and how many others a finding has already named. */
    deleted: string[];
    lostCount: number;
  };
}

/** `what` completes a sentence whose subject is the program: "would delete src". */
export interface Judgement {
  readonly code: Code;
  readonly what: string;
  readonly suggestion?: string;
  readonly loss?: Loss;
}

const LONGEST_QUOTE = 100;
const MOST_REMEMBERED = 64;
/** After these, no file is edited, untracked or ignored that was not so before. */
const LEAVES_FILES = /^(fetch|push|branch|tag|remote)( |$)/;

export function policyContextOf({
  context,
  facts,
  gatePaths,
  containment,
}: Omit<PolicyContext, 'earlier'>): PolicyContext {
  const earlier = { changedRepository: false, staged: false, movedTo: [], manifests: [], deleted: [], lostCount: 0 };
  return { context, facts, gatePaths, containment, earlier };
}

export function remember(effect: Effect, { program, subcommand = '' }: Part, { earlier }: PolicyContext): void {
  if (effect.kind === 'delete' && effect.movedTo !== undefined) {
    if (earlier.movedTo.length < MOST_REMEMBERED) earlier.movedTo.push(effect.movedTo);
    else earlier.changedRepository = true;
  }
  if (effect.kind !== 'write') return;
  if (effect.change === 'repository' && !(program === 'git' && LEAVES_FILES.test(subcommand))) {
    earlier.changedRepository = true;
    earlier.staged = subcommand === 'add' || (earlier.staged && subcommand !== 'commit');
  }
  if (isManifest(effect.path)) earlier.manifests.splice(MOST_REMEMBERED, 1, effect.path);
}

export function quote(text: string): string {
  const line = shortenSafely(text, LONGEST_QUOTE);
  return `\`${line.includes('\n') ? line.replaceAll('\n', ' ') : line}\``;
}

/** A path as a person would name it: relative inside the workspace. */
export function named(path: string, { context: { workspace } }: PolicyContext): string {
  if (workspace === undefined || !isWithin(path, workspace)) return quote(path);
  return path === workspace ? 'the workspace' : quote(relativeTo(path, workspace));
}

/** Names differ by letter case only on Linux. */
export function within(path: string, folder: string | undefined, { context }: PolicyContext): boolean {
  if (folder === undefined) return false;
  return isWithin(path, folder) || (context.os !== 'linux' && isWithin(path.toLowerCase(), folder.toLowerCase()));
}

export function placeOf(target: Target, policyContext: PolicyContext): 'workspace' | 'temp' | 'outside' {
  const root = rootOf(target);
  const { workspace, home } = policyContext.context;
  if (within(root, workspace, policyContext)) return 'workspace';
  const temp = tempFolderOf(root);
  // Windows keeps its temp folder in the home folder. A home inside a temp folder is still a home.
  return temp !== undefined && !(within(root, home, policyContext) && within(home, temp, policyContext))
    ? 'temp'
    : 'outside';
}
