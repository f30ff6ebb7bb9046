// The entry of the hook's own bundle, which holds no schema library, parser of settings, database or SDK.
import { invalidInput } from '@shellgate/protocol/errors';
import { visible } from '@shellgate/text';
import type { Cache } from './cache.ts';
import { Deadline } from './deadline.ts';
import { decide } from './decide.ts';
import { callingHost, hostNamed } from './hosts/index.ts';
import { type Decision, type Host, PASS } from './hosts/port.ts';
import { fieldsOf } from './input.ts';
import { projectOf } from './project.ts';
import { settingsFor } from './settings.ts';
import type { Stdin } from './stdin.ts';

export { warmUp } from './warm-up.ts';

/** Loads the slow parts, which most verdicts do not need. */
export type LoadServices = () => Promise<typeof import('./services/index.ts')>;

export interface Surroundings {
  readonly stdin: Pick<Stdin, 'text'>;
  readonly cache: Cache;
  readonly loadServices: LoadServices;
}

/** Until the settings, which depend on the input, give the deadline. */
const INPUT_SECONDS = 10;
const LONGEST_REASON = 4000;

/** Reads a host's call from stdin, and gives what to print. Whatever goes wrong is a denial. */
export async function runHook(name: string, surroundings: Surroundings): Promise<string> {
  const [host, { action, reason }] = await decisionFor(hostNamed(name), surroundings);
  const answer = host.answer({ action, reason: visible(`shellgate: ${reason}`.slice(0, LONGEST_REASON)) });
  return answer ? `${JSON.stringify(answer)}\n` : '';
}

async function decisionFor(named: Host, surroundings: Surroundings): Promise<[Host, Decision]> {
  let host = named;
  const deadline = new Deadline(INPUT_SECONDS);
  let isObserving = process.env.SHELLGATE_HOOK_MODE === 'observe';
  try {
    const fields = fieldsOf(await deadline.race(surroundings.stdin.text()), 'input');
    const input = { fields, variables: process.env, folder: process.cwd() };
    host = callingHost(named, input);
    const call = host.read(input);
    if (!call) return [host, PASS];
    if (call.cwd.includes('\0')) throw invalidInput('cwd', 'contains a NUL byte');
    const project = projectOf(call);
    const settings = await deadline.race(settingsFor(project, surroundings));
    isObserving = settings.hooks.mode === 'observe';
    deadline.reset(settings.hooks.deadlineSeconds);
    return [host, await deadline.race(decide({ host, call, project, settings, deadline, ...surroundings }))];
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    const reason = `The command could not be judged, so it is refused. ${cause}`;
    return [host, isObserving ? PASS : { action: 'deny', reason }];
  }
}
