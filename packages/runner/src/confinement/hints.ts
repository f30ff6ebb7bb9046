import { basename, dirname, resolve } from 'node:path';
import { RUNS_LATER_IN_WORKSPACE } from '@shellgate/analyzer/paths/places';
import type { Needs, RunResult } from '@shellgate/protocol';
import type { Blockage, Blocked } from '../guard/blocked.ts';
import { entryAt, isWithin, isWithinAny } from '../paths.ts';
import { type Confinement, TEMP_FOLDERS } from './plan.ts';
import {
  HALF_DONE,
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
}

export interface Failure {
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
  failure: Failure,
): Hint {
  if (failure.withheld.hostTemp.length > 0) return hostTempHint(failure.withheld.hostTemp);
  const blocked = failure.withheld.blocked?.take() ?? [];
  if (blocked.length > 0) return blockedHint(blocked);
  if (exitCode === 0)
    return writeHint(
      linesOf(stderr).filter((line) => HALF_DONE.test(line)),
      failure,
    );
  const lines = [stderr, stdout].flatMap(linesOf);
  return (
    networkHint(lines, failure) ??
    writeHint(lines, failure) ??
    readHint(lines, failure) ??
    secretHint(lines, failure) ??
    loopbackHint(lines, failure)
  );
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

function networkHint(lines: readonly string[], { plan, withheld }: Failure): Hint {
  const refused = [...withheld.refusedHosts];
  if (refused.length > 0) return hint(`The sandbox's proxy did not allow ${refused.join(', ')}.`, { network: true });
  const isOffline = plan.network.kind === 'session' && lines.some((line) => NO_NETWORK.test(line));
  return isOffline ? hint('The command ran without a network.', { network: true }) : undefined;
}

function loopbackHint(lines: readonly string[], { plan: { network } }: Failure): Hint {
  const isCutOff =
    network.kind === 'session' && network.loopback.length === 0 && lines.some((line) => NO_LISTENER.test(line));
  return isCutOff
    ? hint("The sandbox has a loopback of its own, without the host's servers.", { network: true })
    : undefined;
}

function writeHint(lines: readonly string[], { plan, cwd, withheld }: Failure): Hint {
  const paths = lines.filter((line) => NO_WRITE.test(line)).map((line) => pathsIn(line, cwd).at(-1) ?? plan.workspace);
  const [path] = paths;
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

function readHint(lines: readonly string[], { cwd, home, withheld, stateFolder }: Failure): Hint {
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

function secretHint(lines: readonly string[], { plan, withheld, home }: Failure): Hint {
  const npmrc = resolve(home, '.npmrc');
  const installs = plan.network.kind === 'session' && plan.network.managers.length > 0;
  if (installs && entryAt(npmrc) && lines.some((line) => NO_LOGIN.test(line))) {
    return hint('Installs run without the tokens in ~/.npmrc.', { read: [npmrc] });
  }
  const isSuspect = (path: string) =>
    lines.some(
      (line) => line.includes(basename(path)) || (basename(path).startsWith('.env') && NO_VARIABLE.test(line)),
    );
  const read = withheld.hidden
    .filter(
      (path) =>
        isWithin(path, plan.workspace) && entryAt(path)?.isFile() && !path.includes('/.git/') && isSuspect(path),
    )
    .slice(0, MAX_NEEDED);
  return read.length > 0
    ? hint(`The sandbox shows ${read.join(', ')} as empty, because it holds secrets.`, { read })
    : undefined;
}

function hint(cause: string, needs: Needs): Hint {
  return {
    message: `${cause} If that is why it failed, repeat the request with "needs": ${JSON.stringify(needs)}.`,
    needs,
  };
}
