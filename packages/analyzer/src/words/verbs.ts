import { setOf, type Word } from './word.ts';

// The one vocabulary of verbs that give a deed away. A verb only ever raises an outcome: no command is taken to be
// harmless because it lacks one.

/**
 * - `destroys`: loses something wherever it is said.
 * - `removes`: loses something on a service, but in a project mostly tidies up, as in `make clean`.
 * - `deploys`: reaches other people wherever it is said.
 * - `updates`: deploys on a service, but in a project mostly stays local, as in `make up`.
 * - `changes`: any other change on a service.
 */
export type VerbKind = 'destroys' | 'removes' | 'deploys' | 'updates' | 'changes';

const VERBS: Readonly<Record<VerbKind, string>> = {
  destroys: `decommission delete deregister destroy drop dropdb expunge flush flushall flushdb nuke obliterate prune purge
    reset resetdb teardown terminate truncate undefine undeploy uninstall unpublish unregister unregistervm wipe`,
  removes: 'clean cleanup clear del down empty erase expire forget gc kill rb remove rm rmi',
  deploys: 'apply deploy promote provision publish push redeploy release republish rollback rollout ship upload',
  updates: 'deliver submit sync up upgrade',
  changes: `abandon ack activate add approve attach call cancel clone connect copy cp create detach disable drain enable
    execute export failover groovy import init invoke migrate move mv patch pause power poweroff pull put quiet reboot
    rebuild recreate refund replace resize restart restore resume revoke rotate scale scp seek send set shutdown sign
    simulate snapshot ssh start stop suspend tag trigger undelete unset untag update write`,
};

let kinds: Map<string, VerbKind> | undefined;

/** For one word in lower case. */
export function kindOfVerb(word: string): VerbKind | undefined {
  kinds ??= new Map(
    Object.entries(VERBS).flatMap(([kind, verbs]) => [...setOf(verbs)].map((verb) => [verb, kind as VerbKind])),
  );
  return kinds.get(word);
}

export const destroys = (word: string): boolean => kindOfVerb(word) === 'destroys';
export const destroysOrRemoves = (word: string): boolean => destroys(word) || kindOfVerb(word) === 'removes';

/** The words of a name such as `db:reset`, `purge_queue` or `flywayClean`, in lower case. */
export function wordsIn(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

/** The worst that these arguments say would happen on a service. Paths, addresses and options with values say nothing. */
export function remoteActionIn(args: readonly Word[]): 'delete' | 'deploy' | 'change' | undefined {
  const said = new Set(args.flatMap(({ text }) => (/^[\w:-]+$/.test(text) ? wordsIn(text).map(kindOfVerb) : [])));
  if (said.has('destroys') || said.has('removes')) return 'delete';
  if (said.has('deploys') || said.has('updates')) return 'deploy';
  return said.has('changes') ? 'change' : undefined;
}
