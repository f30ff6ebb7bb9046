import {
  type Act,
  type ArgumentType,
  type Call,
  type Claim,
  type Claims,
  callService,
  changeData,
  changeRemote,
  flag,
  hasMarker,
  hostClaim,
  type MarkedOptions,
  read,
  type Spec,
  type Stream,
  secret,
  targetOf,
  unknown,
  valued,
  values,
  WORDS,
  type Word,
  withOptions,
} from '../../spec/index.ts';
import { destroysOrRemoves, remoteActionIn } from '../../words/verbs.ts';

type RemoteAction = Parameters<typeof changeRemote>[0];

/** Programs that use another one's credentials. */
const SERVICES: Readonly<Record<string, string>> = {
  'docker-compose': 'docker',
  nerdctl: 'docker',
  podman: 'docker',
  'podman-compose': 'docker',
  oc: 'kubectl',
  bq: 'gcloud',
  gsutil: 'gcloud',
  cdk: 'aws',
  terragrunt: 'terraform',
  tofu: 'terraform',
  flyctl: 'fly',
};

export function ownService({ program }: Call): Claim {
  return callService(SERVICES[program] ?? program);
}

export const queries: Act = (_, call) => ownService(call);
export const showsSecrets: Act = (target, call) => [ownService(call), secret('show', target)];
export const dropsData: Act = (target, call) => [ownService(call), changeData('drop', target)];
export const staysLocal: Act = () => undefined;

export function remotely(action: RemoteAction): Act {
  return (target, call) => [ownService(call), changeRemote(action, target)];
}

/** A change on the tool's service, named by the verb among its words. */
export const changesService: Act = (target, call, words) =>
  remotely(remoteActionIn(words) ?? 'change')(target, call, words);

/** It looks like a read, but is not a listed one: it may change something, or show a secret. */
export const mayQuery: Act = (target, call) => [ownService(call), unknown('subcommand', target)];

/** Secrets that are handed to the tool they are meant for. That takes approval, but is not a leak. */
export function entrusted(sources: readonly (Stream | undefined)[]): Claims {
  return sources.map((source) => source?.taint?.secret !== undefined && secret('show', source.taint.secret));
}

export const signsIn: Act = (_, call, words) => [
  ownService(call),
  secret('change', `the credentials of ${call.program}`),
  entrusted([call.stdin, ...words]),
];

/** An option that is understood well enough to skip its value, and no further. */
export const doubtful: ArgumentType = valued((word) => unknown('option', word));
export const otherHost: ArgumentType = valued((address) => hostClaim(address, 'read'));
export const fileOrUrl: ArgumentType = valued((word) =>
  word.text.includes('://') ? hostClaim(word, 'read') : word.text !== '-' && read(word),
);

const WORKLOAD_ENVIRONMENT = secret('show', "a workload's environment");

/** A format or query that picks the variables out of a workload's description. */
export function picksEnvironment({ text }: Word): Claims {
  const namesVariables = /(?<!labels|tags|annotations)\.(env|envs|env_?Variables|environment(Variables)?)\b/i.test(
    text,
  );
  return namesVariables && WORKLOAD_ENVIRONMENT;
}

/** `formats` holds the values of the options that shape the answer, which are marked `outputFormat`. */
export type ClientAct = (target: Word, call: Call, words: readonly Word[], formats: readonly Word[]) => Claims;

export const outputFormat = values('formats', valued(picksEnvironment));

const WHOLE_PART =
  /\b(spec|template|containers|\w*config|metadata|items|properties|settings)(\[\w*\])?(?![\w.[])|[@*]/i;

/**
 * Reads resources that hold variables or credentials. It shows them unless its answer is a summary: by default where
 * `isSummary`, or through a format that `picksFields` and takes no part of the description whole.
 */
export function showsWorkload(isSummary: boolean, picksFields = /^(table|text)$/): ClientAct {
  return (_, call, __, formats) => {
    const narrows = ({ text }: Word): boolean => picksFields.test(text) && !WHOLE_PART.test(text) && !hasMarker(text);
    const format = formats.at(-1);
    return [ownService(call), !(format ? narrows(format) : isSummary) && WORKLOAD_ENVIRONMENT];
  };
}

/** Patterns for the start of a command's operands, each with what such a command does. The first match holds. */
export type Sentences = readonly (readonly [start: string, act: ClientAct])[];

/** The options that make a dry run, and the commands that honour them. */
interface DryRun {
  readonly options: string;
  readonly commands: RegExp;
}

export const isDry = flag('isDry');

/** A client with a deep tree of commands. Whichever is not listed is taken to change its service. */
export function client(sentences: Sentences, options: MarkedOptions<typeof outputFormat>, dryRun?: DryRun): Spec {
  const given: MarkedOptions<typeof outputFormat | typeof isDry> = {
    ...options,
    [dryRun?.options ?? '--dry-run']: isDry,
  };
  return withOptions(given, {
    managesService: true,
    options: { '--help': flag('helps') },
    operands: WORDS,
    effects: ({ words, formats = [], helps, isDry }, call) => {
      if (helps) return undefined;
      const line = words.map((word) => word.text).join(' ');
      if (isDry && dryRun?.commands.test(line)) return ownService(call);
      const [, act = changesService as ClientAct] =
        sentences.find(([start]) => new RegExp(`^(?:${start})(?: |$)`).test(line)) ?? [];
      // An option's value could pass for the harmless verb.
      const realVerb = (act === queries || act === staysLocal) && words.find(({ text }) => destroysOrRemoves(text));
      return [act(targetOf(words, call), call, words, formats), realVerb && unknown('operand', realVerb)];
    },
  });
}
