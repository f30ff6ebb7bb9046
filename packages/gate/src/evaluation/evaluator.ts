import { analyze, isWithin } from '@shellgate/analyzer';
import type { Judge, Opinion } from '@shellgate/judge';
import { CODES, onlyReads, type Policy, type Ruling } from '@shellgate/policy';
import type { Context, Effect, Finding, LlmSettings, Settings } from '@shellgate/protocol';
import { isUnseenCode } from '@shellgate/protocol/plain';
import { installedAt } from '../config/installed-at.ts';
import { redactorFor } from '../config/secrets.ts';
import type { SideThread } from '../thread/side-thread.ts';
import { secretsByPolicy, secretsNeeded } from '../verdicts/needed-secrets.ts';
import { WorkspaceSecrets } from '../verdicts/workspace-secrets.ts';
import { ActivePolicy } from './active-policy.ts';
import { contextReader, executionContext, type GateMachine, hostHome, hostPath } from './context.ts';
import { variablesInForce } from './destinations.ts';
import { detectPlatform, hostOs, isSameDistribution } from './platform.ts';
import type { EvaluateOptions, Evaluation, Evaluator, JudgedRequest } from './port.ts';
import { reportIn, withProvenance } from './reports.ts';
import { type FactSource, judgeStatically } from './static-tier.ts';
import { staticVerdict, withOpinion } from './verdicts.ts';
import { WorkingTrees } from './working-tree.ts';

export interface EvaluatorOptions {
  readonly settings: Settings;
  readonly judge?: Pick<Judge, 'review'>;
  /** Takes the large commands. Without it, all are judged in the calling thread. */
  readonly sideThread?: SideThread;
  /** The variables of the user whose commands these are; the process's own by default. */
  readonly environment?: Readonly<Record<string, string | undefined>>;
  readonly onWarning?: (message: string) => void;
}

const NO_MODEL: Opinion = { tier: 'fallback', cause: 'no model is configured' };
const NOT_SHOWN: Opinion = { tier: 'fallback', cause: 'a model cannot vouch for code that it is not shown' };
const NO_INTENT: Finding = {
  outcome: 'deny',
  code: 'intent.missing',
  reason: 'The policy requires an intent, and the request has none.',
  suggestion: CODES['intent.missing'].suggestion,
};

export function createEvaluator({
  settings,
  judge,
  sideThread,
  environment = process.env,
  onWarning,
}: EvaluatorOptions): Evaluator {
  const { defaultDirectory } = settings.execution;
  const host: GateMachine = {
    platform: detectPlatform(settings.platform),
    home: environment.HOME && process.platform !== 'win32' ? hostPath(environment.HOME) : hostHome(),
    workspaces: settings.workspaces.map(hostPath),
    defaultDirectory: defaultDirectory && hostPath(defaultDirectory),
  };
  const trees = new WorkingTrees(host, settings.home);
  const resolveContext = trees.around(
    contextResolver(host, variablesInForce(environment, settings.execution.passVariables), environment),
  );
  const workspaceSecrets = new WorkspaceSecrets(redactorFor(settings));
  const gatePaths = [settings.home, settings.policyFile, installedAt()]
    .filter((path) => path !== undefined)
    .map(hostPath);
  const checkpointConfig = { stateFolder: settings.home, settings: settings.execution.checkpoints };
  const activate = (loaded: Settings): ActivePolicy => {
    for (const warning of loaded.warnings ?? []) onWarning?.(warning);
    return new ActivePolicy(loaded);
  };
  let active = activate(settings);
  const stopWatching = settings.watch?.((changed) => {
    active = activate(changed);
  }, onWarning);

  async function evaluate(request: JudgedRequest, options: EvaluateOptions = {}): Promise<Evaluation> {
    const { version: policyVersion, model, rules } = active;
    const profile = options.profile ?? rules.profile;
    const policy = active.under(profile);
    const [context, source] = resolveContext(request, options);
    const { command, intent, stdin, env, needs } = request;
    const { containment = 'delegated' } = options;
    const destinations = options.destinations ?? (source.kind === 'report' ? source.report?.destinations : undefined);
    const staticInput = {
      subject: { destinations, command, context, stdin, env, needs },
      source,
      gatePaths: options.files ? [] : gatePaths,
      containment,
      hasModel: judge !== undefined,
      caller: options.caller,
      checkpointConfig: options.runsHere || containment === 'contained' ? checkpointConfig : undefined,
    };
    const assessment = sideThread
      ? ((await judgeStatically(staticInput, policy, sideThread.limits.smallCharacters)) ??
        (await sideThread.judge({ ...staticInput, rules: { ...rules, profile } })))
      : await judgeStatically(staticInput, policy);
    const tree = trees.movesTo(assessment.ruling, context, source, options);
    if (tree !== undefined) return evaluate(request, { ...options, tree });
    const { commandText } = assessment;
    const { parts, scripts } = assessment.analysis;
    const ruling = model.requireIntent && !intent?.trim() ? withoutIntent(assessment.ruling) : assessment.ruling;
    const { outcome, effects } = ruling;
    const isByCaller = !options.runsHere && !options.files;
    const verdict = isByCaller
      ? withProvenance(staticVerdict(ruling), assessment, source.report, env)
      : staticVerdict(ruling);
    const care = options.runsHere ? 'search' : outcome === 'allow' && !judge ? 'glance' : 'look';
    const redactor = workspaceSecrets
      .redactorFor(source, context, policy, care)
      .with(needs?.secrets ? [...assessment.analysis.secrets, ...secretsNeeded(effects)] : assessment.analysis.secrets);
    const evaluation: Evaluation = {
      verdict,
      outcome,
      commandText,
      context,
      parts,
      allFindings: ruling.findings,
      scripts,
      policyVersion,
      sandboxPaths:
        source.kind === 'disk' && (containment === 'contained' || options.runsHere)
          ? { worktrees: trees.besides(context.workspace, options), secretFiles: secretsByPolicy(policy, context) }
          : undefined,
      redactor,
      cacheKey: undefined,
      usage: undefined,
    };
    if (options.staticOnly || !(outcome === 'escalate' || (judge && isReviewed(ruling, policy, model.review))))
      return evaluation;

    if (judge && containment === 'unconfined' && effects.some(isHiddenFromModel))
      return { ...evaluation, verdict: withOpinion(verdict, outcome, NOT_SHOWN, policy.profile.unattended) };

    const { findings } = verdict;
    const subject = { command: commandText, intent, stdin, env, context, findings, effects, scripts };
    const opinion = judge
      ? await judge.review({ profile, guidance: model.guidance, policyVersion, redactor, ...subject })
      : NO_MODEL;
    return {
      ...evaluation,
      verdict: withOpinion(verdict, outcome, opinion, policy.profile.unattended),
      cacheKey: opinion.tier === 'fallback' ? undefined : opinion.cacheKey,
      usage: opinion.tier === 'cache' ? undefined : opinion.usage,
    };
  }

  return {
    platform: host.platform,
    get profile() {
      return active.rules.profile;
    },
    get policyVersion() {
      return active.version;
    },
    evaluate,
    async missingFacts(request, options = {}) {
      const [, source] = resolveContext(request, options);
      if (source.kind !== 'report' || !source.namesMissing) return undefined;
      return (await evaluate(request, { ...options, staticOnly: true })).verdict.missing;
    },
    redactorFor(request, options = {}) {
      const [context, source] = resolveContext(request, options);
      const { secrets } = analyze({ ...request, context });
      return workspaceSecrets.redactorFor(source, context, active.under(active.rules.profile), 'search').with(secrets);
    },
    secrecyIn(workspace) {
      const [context, source] = resolveContext(
        { command: '', context: { cwd: workspace } },
        { workspaces: [workspace] },
      );
      const policy = active.under(active.rules.profile);
      return {
        redactor: workspaceSecrets.redactorFor(source, context, policy, 'search'),
        isSecret: policy.knowledgeFor(context).isSecret,
      };
    },
    close: () => stopWatching?.(),
  };
}

function contextResolver(
  host: GateMachine,
  { inShell, inRunner }: ReturnType<typeof variablesInForce>,
  environment: NodeJS.ProcessEnv,
): (request: JudgedRequest, options: EvaluateOptions) => [Context, FactSource] {
  const [readRecorded, readStated] = [contextReader(host.platform), contextReader(host.platform, host)];
  return (request, { files, runsHere, workspaces, session }) => {
    const { context: stated = {} } = request;
    if (files) return [readRecorded(stated).context, { kind: 'report', report: { ...reportIn(request), files } }];
    const own = workspaces ? { ...host, workspaces: workspaces.map(hostPath), defaultDirectory: undefined } : host;
    const read = workspaces ? contextReader(host.platform, own) : readStated;
    const { context, isLocal } = runsHere ? executionContext(stated, own) : read(stated);
    const report = runsHere ? undefined : reportIn(request);
    if (isLocal || (report && overlapsWorkspace(context, host)))
      return [
        context,
        {
          kind: 'disk',
          workspaces: own.workspaces,
          searchPath: isSameDistribution(context, host.platform) ? environment.PATH : '',
          variables: runsHere ? inRunner : inShell,
          session,
          report,
        },
      ];
    const namesMissing = context.workspace !== undefined && (stated.workspace ?? stated.cwd ?? report) !== undefined;
    return [context, { kind: 'report', report, namesMissing }];
  };
}

/** A report on a folder above one of this machine's workspaces, or in another caller's, would speak for that one. */
function overlapsWorkspace({ os, cwd, workspace = cwd }: Context, { workspaces }: GateMachine): boolean {
  return os === hostOs() && workspaces.some((own) => isWithin(own, workspace) || isWithin(workspace, own));
}

/** Code that the agent can change, unlike an installed program that a model knows by its name. */
function isHiddenFromModel(effect: Effect): boolean {
  return isUnseenCode(effect) && (effect.kind !== 'unknown' || effect.what === 'code');
}

function withoutIntent(ruling: Ruling): Ruling {
  return ruling.outcome === 'deny'
    ? ruling
    : { ...ruling, outcome: 'deny', main: NO_INTENT, findings: [NO_INTENT, ...ruling.findings] };
}

function isReviewed(
  { outcome, findings }: Ruling,
  policy: Policy,
  review: LlmSettings['review'] = policy.profile.review,
): boolean {
  if (outcome === 'deny' || review === 'escalations') return false;
  return review === 'everything' || findings.some(({ code }) => !onlyReads(code));
}
