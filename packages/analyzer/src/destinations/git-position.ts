import type { Branches } from '@shellgate/protocol/git-branches';
import { ANY, hasMarker } from '../words/word.ts';
import type { GivenOptions } from './given-options.ts';
import type { Lookup } from './lookup.ts';
import type { Switch } from './switches.ts';

const BEARS_ON_PUSH = /^(push\.default|remote\.(pushdefault|.+\.(push|mirror))|branch\.|include)/i;
const MOVES_REPOSITORY = ['GIT_DIR', 'GIT_COMMON_DIR', 'GIT_NAMESPACE'];
const MOVES_SETTINGS = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM', 'XDG_CONFIG_HOME'];

/** A repository as one call of git finds it: what Facts say, changed by the earlier parts and the call's own `-c`. */
export class GitPosition {
  readonly stored: Branches | undefined;
  /** Empty when HEAD is detached. */
  branch: string;
  /** The settings or symbolic refs are not what Facts say, in ways that were not followed. */
  isObscured: boolean;
  /** Branches may track other ones than Facts say. */
  hasOtherUpstreams = false;
  hasOtherRemotes = false;
  hasOtherCommits = false;
  private readonly changedSettings = new Map<string, string[]>();
  private readonly newRefs = new Set<string>();

  constructor(private readonly lookup: Lookup) {
    const { callSite, earlier, options } = lookup;
    const { switches, context } = callSite.trace;
    const isElsewhere = callSite.on !== undefined || MOVES_REPOSITORY.some((name) => this.isSet(name));
    this.stored = isElsewhere ? undefined : this.branchesAt(callSite.cwd);
    this.branch = this.stored?.current ?? ANY;
    this.isObscured =
      earlier.hasChangedGitFiles ||
      callSite.env('HOME').text !== context.home ||
      MOVES_SETTINGS.some((name) => lookup.sets(name)) ||
      ['GIT_CONFIG_COUNT', 'GIT_CONFIG_PARAMETERS'].some((name) => lookup.sets(name));
    if (earlier.hasChangedGitFiles) this.hasOtherRemotes = this.hasOtherCommits = true;
    else for (const change of switches.of('git')) this.follow(change, switches.certain.includes(change));
    if (earlier.mayHaveSwitched) this.hasOtherUpstreams = this.hasOtherCommits = true;
    if (isElsewhere || earlier.mayHaveSwitched || earlier.hasChangedGitFiles) this.branch = ANY;
    for (const { text } of options.all('-c --config-env')) {
      const [key = '', value = 'true'] = text.split(/=(.*)/s);
      if (options.words[0]?.text === 'push') this.configure(key, options.has('--config-env') ? ANY : value, true);
    }
  }

  values(key: string): string[] {
    const stored = this.stored?.settings.flatMap(([name, value]) => (name === key ? value : [])) ?? [];
    return [...stored, ...(this.changedSettings.get(key) ?? [])];
  }

  value(key: string): string {
    return this.values(key).at(-1) ?? '';
  }

  has(ref: string): boolean {
    return this.newRefs.has(ref) || Object.hasOwn(this.stored?.refs ?? {}, ref);
  }

  /** The branch that a name stands for, which differs only for a symbolic ref. */
  target(branch: string): string {
    const target = this.stored?.refs[`refs/heads/${branch}`];
    return target ? (/^refs\/heads\/(.*)/.exec(target)?.[1] ?? ANY) : branch;
  }

  get remotes(): string[] {
    return [...new Set(this.stored?.settings.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []))];
  }

  private isSet(name: string): boolean {
    return this.lookup.sets(name) || Boolean(this.lookup.callSite.trace.facts.variable?.(name));
  }

  private branchesAt(folder: string): Branches | undefined {
    return hasMarker(folder) ? undefined : this.lookup.callSite.trace.facts.branches?.(folder);
  }

  private follow(change: Switch, isCertain: boolean): void {
    const { part, cwd, keepsDestination } = change;
    this.hasOtherCommits ||= !/^(checkout|switch|config|remote|tag|push)/.test(part.subcommand);
    if (keepsDestination) return;
    const options = change.options();
    const [verb = '', second = '', third = ''] = part.program === 'git' ? options.words.map(({ text }) => text) : [];
    const isSameFolder = cwd === this.lookup.callSite.cwd;
    const other = isSameFolder ? this.stored : this.branchesAt(cwd);
    const isHere = isSameFolder || (other !== undefined && other.gitFolder === this.stored?.gitFolder);
    const before = this.branch;
    switch (verb) {
      case 'checkout':
      case 'switch':
        if (isHere) this.checkOut(options, verb, isCertain);
        else if (!other) this.branch = ANY;
        this.hasOtherUpstreams ||= !isHere;
        break;
      case 'config': {
        const [key = '', value] = options.operands
          .map(({ text }) => text)
          .filter((text, at) => at > 0 || text !== 'set');
        const isPlain =
          !options.has('--global --system -f --file --replace-all --unset --unset-all') && key.includes('.');
        if (options.has('--rename-section --remove-section -e --edit')) this.isObscured = true;
        else if (isPlain) this.configure(key, isCertain && isHere ? (value ?? ANY) : ANY, false);
        else for (const { text } of options.operands) this.configure(text, ANY, false);
        break;
      }
      case 'remote':
        this.hasOtherRemotes = true;
        this.isObscured ||= second === 'rename' || options.has('--mirror');
        break;
      case 'tag':
        if (!options.has('-d --delete') && isCertain) this.newRefs.add(`refs/tags/${second}`);
        break;
      case 'branch':
        this.hasOtherUpstreams = true;
        if (options.has('-m -M --move')) this.branch = isHere && (!third || second === before) ? third || second : ANY;
        else if (second) this.newRefs.add(`refs/heads/${second}`);
        break;
      case 'push':
      case 'fetch':
      case 'pull':
        this.hasOtherUpstreams = true;
        break;
      case 'clone':
      case 'worktree':
      case 'submodule':
        this.hasOtherUpstreams = true;
        // The folder may now hold a repository of its own.
        if (!isSameFolder || verb === 'clone') this.branch = ANY;
        break;
      default:
        this.isObscured ||= verb === 'symbolic-ref' && second !== 'HEAD';
        this.hasOtherUpstreams = true;
        this.branch = ANY;
    }
    if (!isCertain && this.branch !== before) this.branch = ANY;
  }

  private checkOut(options: GivenOptions, verb: string, isCertain: boolean): void {
    const [first, ...rest] = options.operands.map(({ text }) => text);
    const created = options.last(verb === 'switch' ? '-C --create --force-create --orphan' : '-b -B --orphan');
    const named = created || (verb === 'switch' ? (options.all('-c').at(-1)?.text ?? '') : '');
    const isGuessed = first !== undefined && (options.has('-t --track') || !this.has(`refs/heads/${first}`));
    if (options.hasUndeclared || options.has('-d --detach') || /=/.test(named)) this.branch = ANY;
    else if (named) this.create(named, options.has('--no-track') ? undefined : first, isCertain, options);
    else if (first === undefined || rest.length > 0 || options.dashesAt === 0 || first === '.') return;
    else if (!this.stored) this.branch = verb === 'switch' && first !== '-' && !options.has('-t --track') ? first : ANY;
    else if (!isGuessed) this.branch = this.target(first);
    else {
      const starts = options.has('-t --track') ? [first] : this.remotes.map((remote) => `${remote}/${first}`);
      const [start, another] = starts.filter((each) => this.has(`refs/remotes/${each}`));
      if (start && !another && !this.has(`refs/tags/${first}`))
        this.create(start.slice(start.indexOf('/') + 1), start, isCertain, options);
      else this.branch = ANY;
    }
  }

  /** A branch that starts at a remote's branch tracks that one. */
  private create(name: string, start: string | undefined, isCertain: boolean, options: GivenOptions): void {
    this.branch = this.target(name);
    this.hasOtherCommits = true;
    this.newRefs.add(`refs/heads/${name}`);
    const isUsual = /^(|true)$/.test(this.value('branch.autosetupmerge'));
    const remote = this.remotes.find((each) => start?.startsWith(`${each}/`));
    if (isUsual && isCertain && remote && start && !hasMarker(start) && !this.has(`refs/heads/${start}`)) {
      this.changedSettings.set(`branch.${name}.remote`, [remote]);
      this.changedSettings.set(`branch.${name}.merge`, [`refs/heads/${start.slice(remote.length + 1)}`]);
    } else if (!isUsual || options.has('-t --track') || (start !== undefined && !this.has(`refs/heads/${start}`)))
      this.hasOtherUpstreams = true;
  }

  private configure(written: string, value: string, isAdded: boolean): void {
    if (!BEARS_ON_PUSH.test(written) && !hasMarker(written)) {
      this.hasOtherRemotes ||= /^(remote|url)\./i.test(written);
      return;
    }
    // Only the middle of a key minds letter case.
    const key = written.replace(/^[^.]+|[^.]+$/g, (name) => name.toLowerCase());
    if (hasMarker(key + value) || key.startsWith('include') || (!isAdded && key.endsWith('.push')))
      this.isObscured = true;
    else this.changedSettings.set(key, [...(this.changedSettings.get(key) ?? []), value]);
  }
}
