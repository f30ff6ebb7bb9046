import { type Facts, join, NO_FACTS, type Subject } from '@shellgate/analyzer';
import { assess, type Policy, type StaticAssessment } from '@shellgate/policy';
import type { Containment, MissingFacts, Report } from '@shellgate/protocol';
import { STRICTNESS } from '@shellgate/protocol/plain';
import { LocalFacts } from '../facts/local-facts.ts';
import { ReportedFacts } from '../facts/reported-facts.ts';
import type { SessionState } from '../facts/session-files.ts';
import { installsHere, withManifests } from './bound-files.ts';
import { type CheckpointConfig, unsavedBy } from './unsaved.ts';

/** Where a command's Facts come from. */
export type FactSource =
  | {
      readonly kind: 'disk';
      readonly workspaces: readonly string[];
      readonly searchPath?: string;
      readonly variables?: Readonly<Record<string, string>>;
      readonly session?: SessionState;
      /** It can only make the ruling stricter. */
      readonly report?: Report;
    }
  | { readonly kind: 'report'; readonly report?: Report; readonly namesMissing?: boolean };

/** All that the static tier needs beside the policy. It is plain data, so another thread can take it. */
export interface StaticInput {
  readonly subject: Subject;
  readonly source: FactSource;
  readonly gatePaths: readonly string[];
  readonly containment: Containment;
  readonly hasModel: boolean;
  readonly caller?: string;
  /** Set when the command would get a checkpoint. */
  readonly checkpointConfig?: CheckpointConfig;
}

export interface StaticResult extends StaticAssessment {
  readonly restsOnReport?: boolean;
  readonly missing?: MissingFacts;
}

/** Gives nothing if the request and the files that it leads to hold more than `mostCharacters`. */
export function judgeStatically(staticInput: StaticInput, policy: Policy): Promise<StaticResult>;
export function judgeStatically(
  staticInput: StaticInput,
  policy: Policy,
  mostCharacters: number,
): Promise<StaticResult | undefined>;
export async function judgeStatically(
  staticInput: StaticInput,
  policy: Policy,
  mostCharacters = Number.POSITIVE_INFINITY,
): Promise<StaticResult | undefined> {
  const { subject, source } = staticInput;
  const allowance = mostCharacters - sizeOf(staticInput);
  if (allowance < 0) return undefined;
  if (source.kind === 'report') {
    if (source.report || source.namesMissing) return byReport(staticInput, policy, source.report, source.namesMissing);
    return withShownManifests(assessWith(staticInput, policy, NO_FACTS), NO_FACTS, subject);
  }
  const facts = new LocalFacts(
    source.workspaces,
    subject.context,
    allowance,
    source.searchPath,
    source.session,
    source.variables,
  );
  let unsaved: readonly string[] | undefined;
  while (true) {
    const assessment = assessWith(staticInput, policy, facts, unsaved);
    if (facts.hasWithheldText) return undefined;
    if (facts.hasQuestions) {
      await facts.answerQuestions();
      continue;
    }
    if (staticInput.checkpointConfig && !unsaved) {
      unsaved = await unsavedBy(assessment.ruling, subject.context, staticInput.checkpointConfig);
      if (unsaved.length > 0) continue;
    }
    const stricter = source.report?.files && (await byUnseenFiles(staticInput, policy, facts, assessment));
    return stricter ?? withShownManifests(assessment, facts, subject);
  }
}

export function sizeOf({
  subject: { command, stdin = '', env },
  source,
}: Pick<StaticInput, 'subject' | 'source'>): number {
  let size = stdin.length + (typeof command === 'string' ? command : command.join(' ')).length;
  for (const name in env) size += name.length + (env[name]?.length ?? 0);
  return source.report ? size + JSON.stringify(source.report).length : size;
}

function assessWith(
  { subject, gatePaths, containment, hasModel, caller }: StaticInput,
  policy: Policy,
  facts: Facts,
  unsaved?: readonly string[],
): StaticAssessment {
  return assess(subject, policy, { facts, gatePaths, containment, hasModel, caller, unsaved });
}

async function byReport(
  staticInput: StaticInput,
  policy: Policy,
  report?: Report,
  namesMissing?: boolean,
): Promise<StaticResult> {
  const readers =
    report?.files && Object.keys(report.files).length > 0 ? await import('../facts/tool-settings.ts') : undefined;
  const facts = new ReportedFacts(report ?? {}, staticInput.subject.context, readers?.toolSettingsIn);
  let assessment = assessWith(staticInput, policy, facts);
  if (facts.dropPartialListings()) assessment = assessWith(staticInput, policy, facts);
  // Manifests are asked for whatever the ruling, since with git's state it may turn into a question.
  const installs = assessment.ruling.effects.some(installsHere);
  const whole = installs ? await withManifests(assessment, facts, workspaceOf(staticInput.subject)) : assessment;
  const missing = namesMissing ? facts.missing(assessment.ruling.unseenCode) : undefined;
  const { commandText, analysis, ruling } = isForSomebody(assessment) ? whole : assessment;
  return { commandText, analysis, ruling, restsOnReport: report !== undefined, missing };
}

/** The caller may have a folder of the same name on its own machine, with scripts that this one lacks. */
async function byUnseenFiles(
  staticInput: StaticInput,
  policy: Policy,
  disk: Facts,
  own: StaticAssessment,
): Promise<StaticResult | undefined> {
  const isUnseen = (name: string): boolean =>
    (disk.typeOf(join(workspaceOf(staticInput.subject), name)) ?? 'missing') === 'missing';
  const files = Object.entries(staticInput.source.report?.files ?? {}).filter(([name]) => isUnseen(name));
  const other = await byReport(staticInput, policy, { files: Object.fromEntries(files) });
  const isStricter = strictnessOf(other) > strictnessOf(own);
  return isStricter && other.analysis.scripts.length > 0 ? other : undefined;
}

function withShownManifests(
  assessment: StaticAssessment,
  facts: Facts,
  subject: Subject,
): StaticAssessment | Promise<StaticAssessment> {
  return isForSomebody(assessment) ? withManifests(assessment, facts, workspaceOf(subject)) : assessment;
}

function strictnessOf({ ruling: { outcome } }: StaticAssessment): number {
  return STRICTNESS[outcome === 'contain' ? 'allow' : outcome];
}

/** A model or a person will decide. */
function isForSomebody({ ruling: { outcome } }: StaticAssessment): boolean {
  return outcome === 'escalate' || outcome === 'ask';
}

function workspaceOf({ context }: Subject): string {
  return context.workspace ?? context.cwd;
}
