import type { ProcessVariables } from '../host.ts';
import type { SessionProcess } from '../port.ts';
import { quoted } from '../process/shells.ts';

/** A background job of an earlier command. */
export interface ShellJob {
  readonly number: number;
  readonly pid: number;
}

const DEACTIVATE = `deactivate() { PATH=$(printf %s "$PATH" | tr : '\\n' | grep -vxF "$VIRTUAL_ENV/bin" | paste -sd: -); unset VIRTUAL_ENV VIRTUAL_ENV_PROMPT; };`;

/** Each command has a new shell. This one line gives it what a lasting shell would still have, where it is wanted. */
export function preludeFor(
  command: string,
  env: ProcessVariables,
  jobs: readonly ShellJob[],
  processes: () => readonly SessionProcess[],
): string {
  const usesJobs = jobs.length > 0 && /\bjobs\b|\bkill\b.{0,200}%/.test(command);
  return [env.VIRTUAL_ENV && command.includes('deactivate') && DEACTIVATE, usesJobs && jobFunctions(jobs, processes())]
    .filter(Boolean)
    .join(' ');
}

/** The jobs that still run, and after them the new ones. */
export function jobsAfter(
  earlier: readonly ShellJob[],
  started: readonly number[],
  living: readonly SessionProcess[],
): ShellJob[] {
  const isLiving = ({ pid }: ShellJob) => living.some((process) => process.pid === pid);
  const kept = earlier.filter(isLiving);
  const last = kept.at(-1)?.number ?? 0;
  return [...kept, ...started.map((pid, index) => ({ number: last + index + 1, pid })).filter(isLiving)];
}

/** The new shell counts its own jobs from 1, so their numbers are shifted past the earlier ones. */
function jobFunctions(all: readonly ShellJob[], processes: readonly SessionProcess[]): string {
  const jobs = jobsAfter(all, [], processes);
  const last = jobs.at(-1);
  if (!last) return '';
  // As with job control, a signal reaches all that the job started.
  const family = (pid: number): number[] => [
    pid,
    ...processes.filter(({ parent }) => parent === pid).flatMap((child) => family(child.pid)),
  ];
  const pass = (words: string) => `set -- "$@" ${words}`;
  const cases = [
    ...jobs.map(({ number, pid }) => `%${number}) ${pass(family(pid).join(' '))};;`),
    `%%|%+|%) if command jobs %% >/dev/null 2>&1; then ${pass('%%')}; else ${pass(family(last.pid).join(' '))}; fi;;`,
    `%[1-9]|%[1-9][0-9]) ${pass(`%$((\${_job#%} > ${last.number} ? \${_job#%} - ${last.number} : 999))`)};;`,
    `*) ${pass('"$_job"')};;`,
  ];
  const lines = jobs.map(({ number, pid }) => {
    const text = quoted(processes.find((process) => process.pid === pid)?.command.replaceAll('\n', ' ') ?? '');
    const line = (id: string) =>
      `printf '[${number}]${number === last.number ? '+' : ' '} ${id} Running  %s &\\n' ${text}`;
    return `command kill -0 ${pid} 2>/dev/null && case \${1-} in -*p*) echo ${pid};; -*l*) ${line(`${pid}`)};; *) ${line('')};; esac;`;
  });
  return `kill() { for _job do shift; case $_job in ${cases.join(' ')} esac; done; command kill "$@"; }; jobs() { ${lines.join(' ')} command jobs "$@"; };`;
}
