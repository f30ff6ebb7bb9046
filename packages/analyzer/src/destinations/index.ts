// Where a call really lands: the branch, cluster, cloud account, Terraform workspace or database host in force.
import type { Destination, Effect, RecordedDestination } from '@shellgate/protocol';
import type { Part } from '../analysis.ts';
import type { CallSite } from '../machine/trace.ts';
import type { Spec } from '../spec/spec.ts';
import type { Word } from '../words/word.ts';
import { aws, awsSwitch, azure, azureSwitch, gcloud, gcloudSwitch } from './clouds.ts';
import { migrations, mongo, mysql, postgres, redis } from './databases.ts';
import { GitPosition } from './git-position.ts';
import { type Landing, landingsOfPush } from './git-push.ts';
import { GivenOptions } from './given-options.ts';
import { helm, kubectl, kubectlSwitch } from './kubernetes.ts';
import { known, Lookup, type Resolver, type Switcher } from './lookup.ts';
import type { Family } from './switches.ts';
import { terraform, terraformSwitch } from './terraform.ts';

/** A call whose effects are known. */
export interface FinishedCall {
  readonly part: Part;
  /** Its place among the parts. */
  readonly index: number;
  readonly effects: Effect[];
  readonly spec: Spec | undefined;
  readonly args: readonly Word[];
  readonly callSite: CallSite;
}

const neverResolved = (resolver: Resolver): Resolver => ({ ...resolver, resolve: () => ({}) });
const writesKubeconfig =
  (words: RegExp): Switcher =>
  ({ options }) =>
    words.test(options.line) && {};

const RESOLVERS = byProgram<Resolver>([
  ['kubectl oc', kubectl],
  ['helm', helm],
  ['aws', aws],
  ['gcloud gsutil bq', gcloud],
  ['az', azure],
  ['terraform tofu', terraform],
  ['psql pg_dump pg_dumpall pg_restore pg_isready pgbench createdb dropdb createuser dropuser', postgres],
  ['vacuumdb reindexdb clusterdb', postgres],
  ['mysql mariadb mysqldump mariadb-dump mysqlshow mysqladmin mariadb-admin', mysql],
  ['redis-cli valkey-cli keydb-cli', redis],
  ['mongosh mongo mongodump mongoexport mongorestore mongoimport', mongo],
  ['prisma dbmate diesel sqlx', migrations],
  // These reach the same places by rules of their own.
  ['argo argocd flux helmfile istioctl k9s kops linkerd skaffold stern tkn velero', neverResolved(kubectl)],
  ['cdk eb eksctl s3cmd s5cmd sam serverless sls sst', neverResolved(aws)],
  ['azcopy azd', neverResolved(azure)],
  ['cdktf pulumi terragrunt', neverResolved(terraform)],
  ['clickhouse-client cqlsh', neverResolved(postgres)],
]);

const SWITCHERS = byProgram<readonly (readonly [Family, Switcher])[]>([
  ['kubectl oc', [['kubernetes', kubectlSwitch]]],
  ['terraform tofu', [['terraform', terraformSwitch]]],
  [
    'aws',
    [
      ['aws', awsSwitch],
      ['kubernetes', writesKubeconfig(/update-kubeconfig/)],
    ],
  ],
  [
    'gcloud',
    [
      ['gcloud', gcloudSwitch],
      ['kubernetes', writesKubeconfig(/get-credentials|clusters create/)],
    ],
  ],
  [
    'az',
    [
      ['azure', azureSwitch],
      ['kubernetes', writesKubeconfig(/get-credentials/)],
    ],
  ],
  [
    'colima doctl eksctl k3d kind kops minikube',
    [['kubernetes', writesKubeconfig(/\b(start|create|kubeconfig|update-context|profile)\b/)]],
  ],
  [
    'gh glab',
    [
      [
        'git',
        ({ options }) =>
          /^((pr|mr) (checkout|merge|close)|co|repo (clone|fork)|issue develop)\b/.test(options.line) && {},
      ],
    ],
  ],
]);

const MAKES_COMMITS = /^(commit|merge|cherry-pick|revert|am)$/;
const MOVES_COMMITS = /^(commit|merge|cherry-pick|revert|am|reset|update-ref|fetch|pull|rebase|push)$/;
const MAY_SWITCH =
  /^(checkout|switch|branch|tag|config|remote|symbolic-ref|init|clone|worktree add|submodule|bisect|stash branch)\b/;

/** Gives the call's effects their destination, and remembers what the call changes for later ones. */
export function followDestinations(call: FinishedCall): void {
  const { program, skimmed } = call.part;
  if (skimmed === 'test' || skimmed === 'library') return;
  if (program === 'git' || program === 'hub') followGit(call);
  const resolver = RESOLVERS.get(program);
  const switchers = SWITCHERS.get(program);
  if (resolver) resolveTarget(call, resolver);
  if (!switchers || call.callSite.on !== undefined || !call.effects.some(isChange)) return;
  const lookup = lookupFor(call);
  for (const [family, switcher] of switchers) {
    const choice = switcher(lookup);
    if (choice) noteSwitch(call, family, choice);
  }
}

function resolveTarget(call: FinishedCall, { family, kind, resolve }: Resolver): void {
  const { effects, callSite, index } = call;
  const { knowledge, switches } = callSite.trace;
  const isAimed = (effect: Effect): boolean =>
    reachesTarget(effect) || (family === 'terraform' && effect.kind === 'run');
  const onlyReads = (effect: Effect): boolean => effect.kind === 'network' && effect.service !== undefined;
  // A plain read is allowed wherever it goes, unless the policy asks where that is.
  if (!effects.some((effect) => isAimed(effect) && (knowledge.resolvesReads || !onlyReads(effect)))) return;
  const found = resolve(lookupFor(call));
  if (!found) return;
  const destination = orRecorded(callSite.on === undefined ? { kind, ...found } : { kind }, call);
  for (const [at, effect] of effects.entries()) if (isAimed(effect)) effects[at] = { ...effect, destination };
  switches.noteResolved(family, effects, index);
}

function followGit(call: FinishedCall): void {
  const { part, effects, callSite } = call;
  const { subcommand, args } = part;
  if (!effects.some(isChange)) return;
  if (effects.some(isPush)) land(call, isPush, subcommand === 'push' ? landingsOfPush(lookupFor(call)) : []);
  else if (
    callSite.trace.knowledge.resolvesCommits &&
    MAKES_COMMITS.test(subcommand) &&
    !args.some(makesNoCommit(part))
  ) {
    const name = known(new GitPosition(lookupFor(call)).branch);
    const isCommit = (effect: Effect): boolean => effect.kind === 'write' && effect.change === 'repository';
    land(call, isCommit, [{ destination: { kind: 'branch', name } }]);
  }
  if (callSite.on !== undefined) return;
  const alsoSwitches =
    subcommand === 'rebase'
      ? (part.operands?.length ?? 0) > 1 || args.some((word) => /^--(continue|abort|skip|root)$/.test(word))
      : subcommand !== 'commit' && args.some((word) => word === '--set-upstream' || /^-\w*u/.test(word));
  if (MAY_SWITCH.test(subcommand) || effects.some(isUnknownSubcommand)) noteSwitch(call, 'git', {});
  else if (MOVES_COMMITS.test(subcommand)) noteSwitch(call, 'git', { keepsDestination: !alsoSwitches });
}

/** Only where it cannot be an option's value, as in `-m --abort`. */
function makesNoCommit({ args }: Part): (word: string, index: number) => boolean {
  return (word, index) => /^--(abort|quit|dry-run)$/.test(word) && index === 1 && args.length === 2;
}

/** Landings that do not pair up with the effects belong to a call that was not wholly understood. */
function land(call: FinishedCall, isLanding: (effect: Effect) => boolean, landings: readonly Landing[]): void {
  const { effects, callSite, index } = call;
  const places = [...effects.keys()].filter((at) => isLanding(effects[at] as Effect));
  for (const [nth, at] of places.entries()) {
    const { destination, commits }: Landing = (landings.length === places.length && landings[nth]) || {
      destination: { kind: 'branch' },
    };
    effects[at] = {
      ...(effects[at] as Effect),
      destination: orRecorded(destination, call),
      ...(commits && { commits }),
    };
  }
  callSite.trace.switches.noteResolved('git', effects, index);
}

/** A replay has no Facts, but the audit log may say where the same call landed. */
function orRecorded(destination: Destination, { part, callSite }: FinishedCall): Destination {
  const name = `${part.program} ${part.subcommand}`.trim();
  const isOwn = ({ program }: RecordedDestination): boolean => program === name;
  const [only, another] = destination.name === undefined ? callSite.trace.recordedDestinations.filter(isOwn) : [];
  const { program: _, ...found } = only && !another ? only : { ...destination, program: name };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value !== undefined)) as Destination;
}

function noteSwitch(
  call: FinishedCall,
  family: Family,
  choice: ReturnType<Switcher> | { keepsDestination: boolean },
): void {
  const { part, spec = {}, args, callSite } = call;
  const options = (): GivenOptions => new GivenOptions(spec, args);
  callSite.trace.switches.add(
    { family, part, cwd: callSite.cwd, depth: callSite.depth, options, ...choice },
    callSite.pipelineStart,
  );
}

function lookupFor({ part, spec = {}, args, callSite, index }: FinishedCall): Lookup {
  return new Lookup(part.program, new GivenOptions(spec, args), callSite, callSite.trace.switches.earlier(index));
}

function reachesTarget(effect: Effect): boolean {
  if (effect.kind === 'unknown') return effect.what === 'program' || effect.what === 'subcommand';
  if (effect.kind === 'system') return effect.action === 'container' || effect.action === 'service';
  return effect.kind === 'network' || effect.kind === 'remote' || effect.kind === 'data' || effect.kind === 'secret';
}

function isChange({ kind }: Effect): boolean {
  return kind !== 'read' && kind !== 'network';
}

function isPush(effect: Effect): boolean {
  return effect.kind === 'remote' && /^(push|force-push|delete-ref)$/.test(effect.action);
}

function isUnknownSubcommand(effect: Effect): boolean {
  return effect.kind === 'unknown' && effect.what === 'subcommand';
}

function byProgram<Value>(rows: readonly (readonly [names: string, value: Value])[]): Map<string, Value> {
  return new Map(rows.flatMap(([names, value]) => names.split(' ').map((name) => [name, value] as const)));
}
