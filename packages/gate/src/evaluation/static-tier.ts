import { type Facts, NO_FACTS, type Subject } from '@shellgate/analyzer';
import { type Assessment, assess, type Policy } from '@shellgate/policy';
import type { Containment } from '@shellgate/protocol';
import { LocalFacts } from '../facts/local-facts.ts';
import { recordedFacts } from '../facts/recorded-facts.ts';
import type { SessionState } from '../facts/session-files.ts';
import { withManifests } from './bound-files.ts';

/** Where a command's Facts come from. */
export type FactSource =
  | {
      readonly kind: 'disk';
      readonly workspaces: readonly string[];
      readonly searchPath?: string;
      readonly session?: SessionState;
    }
  | { readonly kind: 'record'; readonly files: Readonly<Record<string, string>> }
  | { readonly kind: 'none' };

/** All that the static tier needs beside the policy. It is plain data, so another thread can take it. */
export interface Case {
  readonly subject: Subject;
  readonly source: FactSource;
  readonly gatePaths: readonly string[];
  readonly containment: Containment;
  readonly hasModel: boolean;
}

/** Gives nothing if the request and the files that it leads to hold more than `mostCharacters`. */
export function judgeStatically(matter: Case, policy: Policy): Promise<Assessment>;
export function judgeStatically(matter: Case, policy: Policy, mostCharacters: number): Promise<Assessment | undefined>;
export async function judgeStatically(
  { subject, source, gatePaths, containment, hasModel }: Case,
  policy: Policy,
  mostCharacters = Number.POSITIVE_INFINITY,
): Promise<Assessment | undefined> {
  const allowance = mostCharacters - sizeOf(subject);
  if (allowance < 0) return undefined;
  const facts = factsFor(source, subject, allowance);
  while (true) {
    const assessment = assess(subject, policy, { facts, gatePaths, containment, hasModel });
    if (facts instanceof LocalFacts && facts.hasWithheldText) return undefined;
    if (facts instanceof LocalFacts && facts.hasQuestions) await facts.answerQuestions();
    else if (assessment.ruling.outcome !== 'escalate' && assessment.ruling.outcome !== 'ask') return assessment;
    else return withManifests(assessment, facts, subject.context.workspace ?? subject.context.cwd);
  }
}

export function sizeOf({ command, stdin = '', env }: Subject): number {
  let size = stdin.length + (typeof command === 'string' ? command : command.join(' ')).length;
  for (const name in env) size += name.length + (env[name]?.length ?? 0);
  return size;
}

function factsFor(source: FactSource, { context }: Subject, allowance: number): Facts {
  if (source.kind === 'disk')
    return new LocalFacts(source.workspaces, context, allowance, source.searchPath, source.session);
  return source.kind === 'record' ? recordedFacts(source.files, context.workspace ?? context.cwd) : NO_FACTS;
}
