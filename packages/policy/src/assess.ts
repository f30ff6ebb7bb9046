import { type Analysis, analyze, commandText, type Facts, NO_FACTS, type Subject } from '@shellgate/analyzer';
import { type DecisionInput, decide, type Ruling } from './decide.ts';
import type { Policy } from './policy.ts';

export interface StaticAssessment {
  readonly commandText: string;
  readonly analysis: Analysis;
  readonly ruling: Ruling;
}

export interface AssessOptions
  extends Partial<Pick<DecisionInput, 'gatePaths' | 'containment' | 'hasModel' | 'caller' | 'unsaved'>> {
  readonly facts?: Facts;
}

/** The whole static tier, without I/O of its own. */
export function assess(
  subject: Subject,
  policy: Policy,
  {
    facts = NO_FACTS,
    gatePaths = [],
    containment = 'delegated',
    hasModel = false,
    caller,
    unsaved,
  }: AssessOptions = {},
): StaticAssessment {
  const { context } = subject;
  const text = commandText(subject.command);
  const analysis = analyze(subject, facts, policy.knowledgeFor(context));
  return {
    commandText: text,
    analysis,
    ruling: decide(analysis, policy, {
      commandText: text,
      context,
      facts,
      gatePaths,
      containment,
      hasModel,
      caller,
      unsaved,
    }),
  };
}
