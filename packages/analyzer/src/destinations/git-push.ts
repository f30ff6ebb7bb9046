import type { Destination, PushedCommits } from '@shellgate/protocol';
import { withoutCredentials } from '@shellgate/protocol/plain';
import { ANY, hasMarker, type Word, withText } from '../words/word.ts';
import { GitPosition } from './git-position.ts';
import { known, type Lookup } from './lookup.ts';

export interface Landing {
  readonly destination: Destination;
  readonly commits?: PushedCommits;
}

/** A ref on this side, and the full name of the one that it updates. */
type Update = readonly [source: string, target: string];

const UNRESOLVED: Update = ['', ANY];
const CURRENT_BRANCH = /^"?\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD)\)"?$/;

/** One for each ref, or set of refs, that a push updates. An empty one stands for what git chooses by itself. */
export function refspecsOf(
  words: readonly Word[],
  also: { readonly allBranches: boolean; readonly tags: boolean; readonly followTags: boolean },
): Word[] {
  const named = words.flatMap((word, index) => {
    if (words[index - 1]?.text === 'tag') return withText(word, `refs/tags/${word.text}`);
    return word.text === 'tag' && index + 1 < words.length ? [] : word;
  });
  const implied = [
    ...(also.allBranches ? ['refs/heads/*'] : named.length === 0 && !also.tags ? [''] : []),
    ...(also.tags || also.followTags ? ['refs/tags/*'] : []),
  ];
  return [...named, ...implied.map((text) => ({ text }))];
}

/** Where each of a push's refspecs lands, in their order. */
export function landingsOfPush(lookup: Lookup): Landing[] {
  const { options, callSite } = lookup;
  const git = new GitPosition(lookup);
  const [repository, ...words] = options.operands;
  const remote = repository?.text || options.last('--repo') || defaultRemote(git);
  const refspecs = refspecsOf(words, {
    allBranches: options.has('--all --branches'),
    tags: options.has('--tags'),
    followTags: options.has('--follow-tags'),
  });
  const isMirror = options.has('--mirror') || /^(true|yes|on|1)$/i.test(git.value(`remote.${remote}.mirror`));
  const namesCurrent = ({ source = '' }: Word): boolean =>
    CURRENT_BRANCH.test(source) &&
    !options.has('-C') &&
    callSite.trace.command.slice(...callSite.span).includes(source);
  const isOpen =
    options.hasUndeclared || hasMarker(repository?.text ?? '') || (options.isOpen && !words.every(namesCurrent));
  const address = git.hasOtherRemotes ? '' : git.value(`remote.${remote}.pushurl`) || git.value(`remote.${remote}.url`);

  return refspecs.map((word) => {
    const refspec = (namesCurrent(word) ? git.branch || ANY : word.text).replace(/^\+/, '');
    const [source, target] =
      isMirror || isOpen ? UNRESOLVED : updateOf(refspec, remote, git, options.has('-d --delete'));
    const [, space, name] = /^refs\/(heads|tags)\/(.+)$/s.exec(target) ?? [];
    const isOne = known(name) !== undefined && (space === 'tags' || !target.includes('*'));
    const destination: Destination = {
      kind: isOne && space === 'tags' ? 'tag' : 'branch',
      name: isOne ? name : undefined,
      remote: git.stored || repository ? known(withoutCredentials(remote)) : undefined,
      address: known(address),
    };
    if (!isOne || space === 'tags' || !known(source) || !git.stored) return { destination };
    const tracking = `refs/remotes/${remote}/${name}`;
    const isCounted = git.remotes.includes(remote) && !git.hasOtherCommits && !git.hasOtherRemotes;
    const had = isCounted ? (git.has(tracking) ? tracking : `--remotes=${remote}`) : undefined;
    return { destination, commits: callSite.trace.facts.pushedCommits?.(callSite.cwd, source, had) };
  });
}

function defaultRemote(git: GitPosition): string {
  const [only = 'origin', another] = git.remotes;
  const chosen = git.value(`branch.${git.branch}.pushremote`) || git.value('remote.pushdefault');
  if (chosen) return chosen;
  if (another === undefined && !git.hasOtherRemotes) return git.value(`branch.${git.branch}.remote`) || only;
  return git.hasOtherUpstreams || hasMarker(git.branch) ? ANY : git.value(`branch.${git.branch}.remote`) || 'origin';
}

function updateOf(refspec: string, remote: string, git: GitPosition, deletes: boolean): Update {
  if (refspec === '') return defaultUpdate(remote, git);
  if (refspec.startsWith('refs/tags/') && !refspec.includes(':')) return [refspec, refspec];
  const colon = refspec.lastIndexOf(':');
  if (colon >= 0 || deletes) {
    const [source, target] = deletes ? ['', refspec] : [refspec.slice(0, colon), refspec.slice(colon + 1)];
    // An existing branch of that name wins on the remote, so a short name counts as a branch's.
    return /^(HEAD|@|)$/.test(target) ? UNRESOLVED : [source === 'HEAD' ? headOf(git) : source, fullName(target)];
  }
  if (git.isObscured) return UNRESOLVED;
  if (refspec === 'HEAD' || refspec === '@') return git.branch ? [headOf(git), headOf(git)] : UNRESOLVED;
  const isTag = git.has(`refs/tags/${refspec}`) && !git.has(`refs/heads/${refspec}`);
  const source = isTag ? `refs/tags/${refspec}` : fullName(refspec);
  const branch = /^refs\/heads\/(.*)/s.exec(source)?.[1];
  const configured = configuredFor(source, remote, git);
  if (configured) return [source, configured];
  if (branch === undefined) return [source, source];
  // Under `upstream`, even a branch that is named goes to the one that it tracks.
  return [source, (followsUpstream(git) && upstreamOf(branch, git)) || `refs/heads/${git.target(branch)}`];
}

function defaultUpdate(remote: string, git: GitPosition): Update {
  if (git.isObscured || !git.stored || !known(git.branch)) return UNRESOLVED;
  const head = headOf(git);
  const [refspec, another] = refspecsSetFor(remote, git);
  if (refspec !== undefined) {
    // A forced one would do more than the effect says.
    if (another !== undefined || !known(refspec) || /[+*]/.test(refspec)) return UNRESOLVED;
    return updateOf(
      refspec.includes(':') || refspec === 'HEAD' ? refspec : `${refspec}:${refspec}`,
      remote,
      git,
      false,
    );
  }
  if (followsUpstream(git)) return [head, upstreamOf(git.branch, git) || head];
  // `simple` lands on the same name or nowhere.
  return /^(|simple|current)$/.test(git.value('push.default')) ? [head, head] : UNRESOLVED;
}

function refspecsSetFor(remote: string, git: GitPosition): string[] {
  if (known(remote)) return git.values(`remote.${remote}.push`);
  return git.remotes.some((each) => git.values(`remote.${each}.push`).length > 0) ? [ANY] : [];
}

/** Where `remote.NAME.push` sends a ref. */
function configuredFor(source: string, remote: string, git: GitPosition): string | undefined {
  for (const refspec of refspecsSetFor(remote, git)) {
    const [from = '', to] = refspec.replace(/^\+/, '').split(':');
    const [before = '', after] = from.split('*');
    const matches = after === undefined ? from === source : source.startsWith(before) && source.endsWith(after);
    if (refspec === ANY || (matches && to && refspec.startsWith('+'))) return ANY;
    if (matches && to)
      return fullName(to.split('*').join(source.slice(before.length, source.length - (after?.length ?? 0))));
  }
  return undefined;
}

function followsUpstream(git: GitPosition): boolean {
  return /^(upstream|tracking)$/.test(git.value('push.default'));
}

function upstreamOf(branch: string, git: GitPosition): string {
  const [merge = '', another] = git.values(`branch.${branch}.merge`);
  if (git.hasOtherUpstreams || another !== undefined) return ANY;
  return merge && git.value(`branch.${branch}.remote`) && fullName(merge);
}

function headOf({ branch }: GitPosition): string {
  return branch ? `refs/heads/${branch}` : 'HEAD';
}

function fullName(name: string): string {
  if (name.startsWith('refs/')) return name;
  return /^(heads|tags|remotes)\//.test(name) ? `refs/${name}` : `refs/heads/${name}`;
}
