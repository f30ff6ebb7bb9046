import type { Analysis, Subject } from './analysis.ts';
import {
  type Claims,
  concealed,
  exec,
  network,
  portAsNeeded,
  read,
  runProject,
  setVariable,
  unknown,
  useAsNeeded,
  writeAsNeeded,
} from './claims.ts';
import { type Facts, NO_FACTS } from './facts.ts';
import { BUILT_IN } from './knowledge.ts';
import { activatedFolders, mayStartFrom } from './machine/activated-folders.ts';
import { givenSecrets } from './machine/given-secrets.ts';
import { record } from './machine/step.ts';
import { type CallSite, type Knowledge, TooComplex, Trace } from './machine/trace.ts';
import { TERMINAL } from './words/stream.ts';
import { inheritedValue } from './words/variables.ts';
import { hasMarker, outsideText } from './words/word.ts';

/** Works out what a command would do. Throws a GateError for text that is nested past the limit. */
export function analyze(subject: Subject, facts: Facts = NO_FACTS, knowledge: Knowledge = BUILT_IN): Analysis {
  const text = commandText(subject.command);
  const callSite = startingCallSite(subject, new Trace(subject.context, facts, knowledge, text.length, text), text);
  if (subject.destinations) callSite.trace.recordedDestinations = subject.destinations;
  try {
    const activated = activatedFolders(subject.env?.PATH, facts);
    if (subject.env || subject.needs) record(claimsOfRequest(subject, activated), callSite);
    if (hasMarker(text)) record(concealed('blind-spot', 'a Unicode noncharacter'), callSite);
    const readShell = knowledge.shells[callSite.language];
    if (typeof subject.command !== 'string') record(exec(subject.command.map(outsideText)), callSite);
    else if (readShell) readShell(outsideText(text), callSite, []);
    else record(unknown('shell', callSite.language), callSite);
    for (const folder of activated)
      if (mayStartFrom(folder, callSite.trace.partsSince(0), facts))
        record(runProject('PATH', outsideText(folder)), callSite);
  } catch (error) {
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    const effects = [{ kind: 'concealed', what: 'too-complex', text: 'the command' } as const];
    callSite.trace.add({ program: '', subcommand: '', args: [], span: callSite.span, suspected: false, effects });
  }
  const analysis = callSite.trace.finish();
  return { ...analysis, secrets: givenSecrets(subject, text, analysis) };
}

/** An argv array as the shell text that means the same. */
export function commandText(command: Subject['command']): string {
  if (typeof command === 'string') return command;
  return command.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function startingCallSite({ context, stdin, env }: Subject, trace: Trace, text: string): CallSite {
  const given =
    env &&
    new Map(
      Object.entries(env).map(([name, value]) => [
        name,
        { text: outsideText(value), taint: inheritedValue(name, context).taint },
      ]),
    );
  return {
    trace,
    language: context.shell,
    cwd: outsideText(context.cwd),
    stdin: stdin === undefined ? TERMINAL : { text: outsideText(stdin) },
    env: (name) => given?.get(name) ?? inheritedValue(name, context),
    span: [0, text.length],
    depth: 0,
    pipelineStart: undefined,
    on: undefined,
    projectTools: false,
    suspected: false,
    skimmed: undefined,
  };
}

function claimsOfRequest({ env = {}, needs = {} }: Subject, activated: readonly string[]): Claims {
  const searched = env.PATH?.split(':').filter((folder) => !activated.includes(folder));
  // These two matter only to the environment's own programs.
  const { VIRTUAL_ENV, VIRTUAL_ENV_PROMPT: _, ...others } = env;
  const rest = activated.includes(`${VIRTUAL_ENV}/bin`) ? others : env;
  const variables = activated.length > 0 ? { ...rest, PATH: searched?.join(':') || '/usr/bin' } : env;
  return [
    Object.entries(variables).map(([name, value]) => setVariable(name, outsideText(value))),
    needs.read?.map((path) => read(outsideText(path), { recursive: true })),
    needs.write?.map((path) => writeAsNeeded(outsideText(path))),
    needs.secrets?.map((path) => useAsNeeded(outsideText(path))),
    needs.ports?.map(portAsNeeded),
    needs.network && network('*', 'send'),
  ];
}
