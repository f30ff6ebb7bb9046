import { basename, dirname, resolve } from 'node:path';
import { RUNS_LATER_IN_WORKSPACE } from '@shellgate/analyzer';
import type { Needs, RunResult } from '@shellgate/protocol';
import type { Blockage, Blocked } from '../guard/blocked.ts';
import { entryAt, isWithin, isWithinAny, readSmallFile } from '../paths.ts';
import { type Confinement, TEMP_FOLDERS } from './plan.ts';
import {
  HALF_DONE,
  LOOKS_FAILED,
  linesOf,
  NO_FILE,
  NO_LISTENER,
  NO_LOGIN,
  NO_NETWORK,
  NO_VARIABLE,
  NO_WRITE,
  pathsIn,
} from './symptoms.ts';

const MAX_NEEDED = 8;
const MAX_NEEDS = 64;

/** What the sandbox kept from one command. */
export interface Withheld {
  readonly visible: readonly string[];
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  readonly hostTemp: readonly string[];
  readonly refusedHosts: ReadonlySet<string>;
  /** Known exactly where a write guard ran; elsewhere only the output tells. */
  readonly blocked?: Blocked;
  /** The same for the session's background processes, if it has had any since the last command. */
  readonly blockedEarlier?: () => readonly Blockage[] | undefined;
  /** True only the first time that the session asks about a subject. */
  readonly isNews?: (subject: string) => boolean;
  /** Where the host's own servers listen, out of the command's reach. */
  readonly grantablePorts?: () => readonly number[];
}

export interface ConfinedFailure {
  readonly plan: Confinement;
  readonly withheld: Withheld;
  readonly cwd: string;
  readonly home: string;
  readonly stateFolder: string;
}

type Hint = RunResult['hint'];

/** Reads a command's output for signs that the sandbox kept it from its work. */
export function hintFor(
  { exitCode, stdout, stderr }: Pick<RunResult, 'exitCode' | 'stdout' | 'stderr'>,
  failure: ConfinedFailure,
): Hint {
  const { plan, withheld } = failure;
  if (withheld.hostTemp.length > 0) return hostTempHint(withheld.hostTemp);
  const blocked = withheld.blocked?.take() ?? [];
  if (blocked.length > 0) return blockedHint(blocked);
  const lines = [stderr, stdout].flatMap(linesOf);
  const looksFailed = () => lines.some((line) => LOOKS_FAILED.test(line));
  // A pipe, as in `npm test | tail`, hides the exit code.
  const hasFailed = exitCode !== 0 || withheld.refusedHosts.size > 0 || (plan.unseenCode && looksFailed());
  const finders = [portHint, networkHint, writeHint, readHint, secretHint];
  const own = hasFailed
    ? finders.reduce<Hint>((found, find) => found ?? find(lines, failure), undefined)
    : writeHint(
        linesOf(stderr).filter((line) => HALF_DONE.test(line)),
        failure,
      );
  const unnoticed = !own && openedSecretsHint(failure, exitCode !== 0);
  if (unnoticed) return unnoticed;
  const earlier = own ? undefined : withheld.blockedEarlier?.();
  if (!earlier) return own;
  const late =
    earlier.length > 0
      ? blockedHint(earlier)
      : looksFailed() && (portHint(lines, failure) ?? secretHint(lines, failure));
  return late
    ? { ...late, message: `About the command that started a background process: ${late.message}` }
    : undefined;
}

/** A request that follows the hint must keep what it already had. */
export function withEarlierNeeds(hint: Hint, earlier: Needs | undefined): Hint {
  if (!hint?.needs || !earlier) return hint;
  const { needs: added, message } = hint;
  const lists = (['read', 'write', 'secrets', 'ports'] as const)
    .filter((name) => earlier[name] && added[name])
    .map((name) => [name, [...new Set([...(earlier[name] ?? []), ...(added[name] ?? [])])].slice(-MAX_NEEDS)]);
  const needs: Needs = { ...earlier, ...added, ...Object.fromEntries(lists) };
  return { message: message.replace(JSON.stringify(added), () => JSON.stringify(needs)), needs };
}

const WHY_BLOCKED: Readonly<Record<Blockage['kind'], string>> = {
  settings: 'it decides what runs later',
  hooks: "git's hooks run later, so they were not installed or changed",
  git: 'it can name programs for git to run',
  history: 'only git commands may change the repository',
  unsaved: 'no checkpoint could save it',
  secret: 'it holds secrets',
  gate: "it is the gate's own",
  home: 'commands have a home folder of their own, which is dropped',
};

function blockedHint(blocked: readonly Blockage[]): Hint {
  const causes = blocked.slice(0, MAX_NEEDED).map(({ path, kind }) => `${path} (${WHY_BLOCKED[kind]})`);
  const cause = `The sandbox held back changes to ${causes.join(', ')}${blocked.length > MAX_NEEDED ? ' and more' : ''}.`;
  const write = blocked.flatMap(({ path, kind }) => (kind === 'gate' ? [] : path)).slice(0, MAX_NEEDS);
  if (write.length === 0) return { message: cause };
  return {
    message: `${cause} To make them, repeat the request with "needs": ${JSON.stringify({ write })}.`,
    needs: { write },
  };
}

function hostTempHint(paths: readonly string[]): Hint {
  const needs = { write: paths.slice(0, MAX_NEEDED) };
  const cause = `The host's ${needs.write.join(', ')} was not changed: commands have a temp folder of their own.`;
  return {
    message: `${cause} Use a new path there, or repeat the request with "needs": ${JSON.stringify(needs)}.`,
    needs,
  };
}

function networkHint(lines: readonly string[], { plan, withheld }: ConfinedFailure): Hint {
  const refused = [...withheld.refusedHosts];
  if (refused.length > 0) return hint(`The sandbox's proxy did not allow ${refused.join(', ')}.`, { network: true });
  const isOffline = plan.network.kind === 'session' && lines.some((line) => NO_NETWORK.test(line));
  return isOffline ? hint('The command ran without a network.', { network: true }) : undefined;
}

function portHint(lines: readonly string[], { plan: { network }, withheld }: ConfinedFailure): Hint {
  if (network.kind !== 'session' || withheld.refusedHosts.size > 0) return undefined;
  const named = lines.some((line) => NO_LISTENER.test(line)) ? lines.join('\n').match(/(?<=:|port )\d{2,5}\b/g) : [];
  const suspects = [...(withheld.blocked?.calledPorts ?? []), ...(named ?? []).map(Number)];
  const ports = suspects.length > 0 ? withheld.grantablePorts?.().filter((port) => suspects.includes(port)) : [];
  return ports?.length
    ? hint(`The sandbox has a loopback of its own, without the host's server on port ${ports.join(', ')}.`, { ports })
    : undefined;
}

function writeHint(lines: readonly string[], { plan, cwd, withheld }: ConfinedFailure): Hint {
  const paths = lines.filter((line) => NO_WRITE.test(line)).map((line) => pathsIn(line, cwd).at(-1) ?? plan.workspace);
  const path = paths.find((one) => !isWithinAny(one, ['/proc', '/sys', '/dev']));
  if (path === undefined) return undefined;
  const guarded = [...withheld.readOnly, ...withheld.hidden]
    .filter((one) => paths.some((failed) => isWithin(failed, one) || one === failed.replace(/\.lock$/, '')))
    .slice(0, MAX_NEEDED);
  if (guarded.length > 0) {
    const write = guarded.flatMap((one) => protectedIn(one, plan.workspace));
    return hint(`The sandbox keeps ${guarded.join(', ')} from being changed.`, { write });
  }
  const needed = isWithin(path, plan.workspace) ? plan.workspace : path;
  return hint(`The sandbox did not allow writing to ${needed}.`, { write: [needed] });
}

/** A settings folder is guarded for the sake of a few files, and it is those that a person must allow. */
function protectedIn(guarded: string, workspace: string): string[] {
  const inside = RUNS_LATER_IN_WORKSPACE.map((path) => resolve(workspace, path)).filter((path) =>
    isWithin(path, guarded),
  );
  return inside.length === 0 || basename(guarded) === '.git' ? [guarded] : inside;
}

function readHint(lines: readonly string[], { cwd, home, withheld, stateFolder }: ConfinedFailure): Hint {
  const isUnseen = (path: string) => !isWithinAny(path, [...withheld.visible, stateFolder, '/proc', '/dev']);
  for (const line of lines.filter((one) => NO_FILE.test(one))) {
    const paths = pathsIn(line, cwd).filter((path) => isUnseen(path) && !['/', home, ...TEMP_FOLDERS].includes(path));
    const existing = paths.find(entryAt);
    if (existing) return hint(`${existing} exists, but is outside the sandbox.`, { read: [existing] });
    const toCreate = paths.find(
      (path) => !['/', home, ...TEMP_FOLDERS].includes(dirname(path)) && entryAt(dirname(path)),
    );
    if (toCreate)
      return hint(`${dirname(toCreate)} exists, but is outside the sandbox.`, { write: [dirname(toCreate)] });
  }
  return undefined;
}

function secretHint(lines: readonly string[], { plan, withheld, home }: ConfinedFailure): Hint {
  const npmrc = resolve(home, '.npmrc');
  const installs = plan.network.kind === 'session' && plan.network.managers.length > 0;
  if (installs && entryAt(npmrc) && lines.some((line) => NO_LOGIN.test(line))) {
    return hint('Installs run without the tokens in ~/.npmrc.', { read: [npmrc] });
  }
  const isSuspect = (path: string) => {
    const names = [basename(path), ...(readSmallFile(path).match(/\b[A-Z][A-Z\d_]{3,}(?=[ \t]*=)/g) ?? [])];
    const isEnvFile = basename(path).startsWith('.env');
    return lines.some((line) => names.some((name) => line.includes(name)) || (isEnvFile && NO_VARIABLE.test(line)));
  };
  const secrets = withheld.hidden
    .filter(
      (path) =>
        isWithin(path, plan.workspace) && entryAt(path)?.isFile() && !path.includes('/.git/') && isSuspect(path),
    )
    .slice(0, MAX_NEEDED);
  return secrets.length > 0 ? hint(`The sandbox hides the secrets in ${secrets.join(', ')}.`, { secrets }) : undefined;
}

/** Many tools open `.env` and do well without it, so a command that succeeds is told only once. */
function openedSecretsHint({ plan, withheld }: ConfinedFailure, hasFailed: boolean): Hint {
  const secrets = [...(withheld.blocked?.openedSecrets ?? [])].slice(0, MAX_NEEDED);
  if (secrets.length === 0 || !(hasFailed || withheld.isNews?.(`${secrets}\0${plan.commandText.slice(0, 200)}`)))
    return undefined;
  const cause = `The command opened ${secrets.join(', ')}, whose secrets the sandbox hides.`;
  return {
    message: `${cause} If it needs them, repeat the request with "needs": ${JSON.stringify({ secrets })}.`,
    needs: { secrets },
  };
}

function hint(cause: string, needs: Needs): Hint {
  return {
    message: `${cause} If that is why it failed, repeat the request with "needs": ${JSON.stringify(needs)}.`,
    needs,
  };
}
