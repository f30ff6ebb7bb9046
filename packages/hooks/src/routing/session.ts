// Routed commands share a temp folder, a loopback and process ids of their own, which the host's commands do not see.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, rootOf } from '@shellgate/analyzer';
import type { AssessedRequest } from '@shellgate/gate/internal';
import type { ProjectGate } from '../gates.ts';

const TEMP_PATH = /^(\/var)?\/tmp\//;
const LISTS_PROCESSES = /^(ps|pgrep|pidof|pstree|jobs|wait|lsof|ss|netstat|fuser)$/;

/** Whether the command is about something that only the session's sandbox holds. */
export function concernsSession(gate: ProjectGate, assessment: AssessedRequest): boolean {
  const session = sessionOf(gate, assessment);
  if (!session) return false;
  const { verdict, parts } = assessment.evaluation;
  if (inSessionTemp(gate, assessment)) return true;
  const ports = verdict.effects.flatMap((effect) =>
    effect.kind === 'network' && effect.host === 'loopback' ? [effect.port] : [],
  );
  if (ports.length > 0 && session.ports?.().some((port) => ports.includes(port))) return true;
  const isAboutProcesses =
    verdict.effects.some(({ kind }) => kind === 'signal') || parts.some(({ program }) => LISTS_PROCESSES.test(program));
  return isAboutProcesses && Boolean(session.processes?.().length);
}

/** A file in the session's temp folder that the command names, and where the host finds it. */
export function inSessionTemp(
  gate: ProjectGate,
  assessment: AssessedRequest,
): { path: string; onHost: string } | undefined {
  const temp = sessionOf(gate, assessment)?.tempFolder;
  const isInside = (path: string) => gate.project.workspaces.some((workspace) => isWithin(path, workspace));
  const path = assessment.evaluation.verdict.effects
    .flatMap((effect) => ('match' in effect && effect.match !== 'unknown' ? rootOf(effect) : []))
    .find(
      (each) => temp && TEMP_PATH.test(each) && !isInside(each) && !existsSync(each) && existsSync(join(temp, each)),
    );
  return temp && path ? { path, onHost: join(temp, path) } : undefined;
}

function sessionOf({ resources }: ProjectGate, { sessionKey }: AssessedRequest) {
  return sessionKey === undefined ? undefined : resources.openedRunner?.sessions.get(sessionKey);
}
