import { resolve } from 'node:path';
import { isWithin, rootOf } from '@shellgate/analyzer';
import type { Ruling } from '@shellgate/policy';
import type { Context, Effect, ExecuteRequest } from '@shellgate/protocol';
import { changesFiles } from '@shellgate/protocol/plain';
import { type GateMachine, hostPath } from './context.ts';
import type { EvaluateOptions } from './port.ts';
import type { FactSource } from './static-tier.ts';
import { Worktrees } from './worktrees.ts';

type ResolveContext = (request: ExecuteRequest, options: EvaluateOptions) => [Context, FactSource];

/** Gives each command, as its workspace, the one of a repository's working trees that it works in. */
export class WorkingTrees {
  readonly #host: GateMachine;
  readonly #worktrees: Worktrees;

  constructor(host: GateMachine, stateFolder: string) {
    this.#host = host;
    this.#worktrees = new Worktrees(host.home, hostPath(stateFolder));
  }

  /** Extends `resolveContext`, which knows only the configured workspaces, to a folder in one of their worktrees. */
  around(resolveContext: ResolveContext): ResolveContext {
    return (request, options) => {
      if (options.files) return resolveContext(request, options);
      this.#worktrees.startOf(options.sessionKey);
      const { cwd } = request.context ?? {};
      const roots = options.workspaces ?? this.#host.workspaces;
      const staysInside = cwd === undefined || (!cwd.includes('..') && roots.some((root) => isWithin(cwd, root)));
      if (staysInside && options.tree === undefined) return resolveContext(request, options);
      const families = this.#families(options);
      if (options.tree === undefined && families.every((family) => family.length === 1))
        return resolveContext(request, options);
      const { cwd: start } = resolveContext({ command: request.command }, options)[0];
      const folder = hostPath(resolve(start, cwd ?? '.'));
      const tree = options.tree ?? families.flatMap((family) => family.slice(1)).find((one) => isWithin(folder, one));
      if (tree === undefined) return resolveContext(request, options);
      const there = { ...request, context: { ...request.context, cwd: folder } };
      const [context, source] = resolveContext(there, { ...options, workspaces: families.flat() });
      return [{ ...context, workspace: tree }, source];
    };
  }

  /**
   * The other tree in which to judge the command again, if it works there. A command has one checkpoint, so it gets
   * that tree only if it leaves the first alone.
   */
  movesTo({ effects, outcome }: Ruling, { workspace }: Context, source: FactSource, options: EvaluateOptions) {
    if (source.kind !== 'disk' || workspace === undefined || options.tree !== undefined) return undefined;
    // What waits for a person is judged again as it starts. A host's own prompt is decided out of sight.
    const mayRun = outcome === 'allow' || outcome === 'contain' || options.staticOnly || !options.runsHere;
    if (mayRun && outcome !== 'deny') this.#worktrees.allow(effects);
    const places = effects.flatMap(placeWorkedIn);
    if (places.length === 0 || places.some((place) => isWithin(place, workspace))) return undefined;
    const trees = this.besides(workspace, options).filter((tree) => places.some((place) => isWithin(place, tree)));
    return trees.length === 1 ? trees[0] : undefined;
  }

  besides(workspace: string | undefined, options: EvaluateOptions): string[] {
    const family = this.#families(options).find((trees) => trees.includes(workspace ?? ''));
    return family?.filter((tree) => tree !== workspace) ?? [];
  }

  /** Each workspace, followed by its worktrees. */
  #families({ workspaces, sessionKey }: EvaluateOptions): string[][] {
    const since = this.#worktrees.startOf(sessionKey);
    const roots = workspaces?.map(hostPath) ?? this.#host.workspaces;
    return roots.map((root) => [root, ...this.#worktrees.of(root, since)]);
  }
}

/** The path that an effect changes or runs code from. */
function placeWorkedIn(effect: Effect): string[] {
  const isWork = changesFiles(effect) || effect.kind === 'run';
  return isWork && effect.on === undefined && effect.match !== 'unknown' ? [rootOf(effect)] : [];
}
