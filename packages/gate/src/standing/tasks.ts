import { baseName, isWithin, type Part } from '@shellgate/analyzer';
import type { Effect, EffectOf, Needs } from '@shellgate/protocol';
import { isUnseenCode } from '@shellgate/protocol/plain';
import type { Evaluation } from '../evaluation/port.ts';
import { digest } from '../support/digest.ts';
import { concernsOf } from './concerns.ts';

/** One of the project's own tasks, such as `npm run dev` or `pytest`, with the secrets and ports that it needs. */
export interface ProjectTask {
  /** The same whatever the task's options, redirections and test files. */
  readonly key: string;
  readonly secrets: readonly string[];
  readonly ports: readonly number[];
}

/** These only choose where programs and modules are found. */
const ENVIRONMENT = /^(activate|PATH|PYTHONPATH|NODE_PATH)$/;
/** Their effects do not say which target runs. */
const TARGET_RUNNERS = /^(g?make|just|task|rake|mvnw?|gradlew?)$/;

/**
 * What task a command is, if its unseen code is nothing but the project's tasks. It is none if it also installs,
 * runs an unknown program, inline code or a script by its file name, or reads a whole tree, secrets included.
 */
export function taskKeyOf({ verdict: { effects }, parts, context: { workspace } }: Evaluation): string | undefined {
  const isOwnCode = (effect: Effect) =>
    effect.kind === 'run' &&
    effect.match === 'exact' &&
    !effect.fresh &&
    !effect.on &&
    isWithin(effect.path, workspace ?? '\0');
  if (!effects.filter(isUnseenCode).every(isOwnCode) || effects.some(readsTree)) return undefined;
  const running = parts.filter((part) => runsOf(part).length > 0);
  // The commands in a package's script have the span of the call that runs it.
  const isInTask = ({ span }: Part) =>
    running.some(
      (other) => other.span[0] === span[0] && runsOf(other).some((run) => run.origin === 'project' && !isFile(run)),
    );
  if (running.length === 0 || !running.every(isInTask)) return undefined;
  return digest(workspace, [...new Set(running.map(identityOf))].sort());
}

/** Given only if the secrets and ports are all that a person is asked about. */
export function taskOf(evaluation: Evaluation): ProjectTask | undefined {
  const concerns = concernsOf(evaluation);
  const isAboutNeeds = concerns.length > 0 && concerns.every(({ finding }) => finding.code.startsWith('needs.'));
  const key = isAboutNeeds ? taskKeyOf(evaluation) : undefined;
  if (key === undefined) return undefined;
  const effects = concerns.map(({ effect }) => effect);
  return {
    key,
    secrets: effects.flatMap((effect) => (effect?.kind === 'read' ? effect.path : [])),
    ports: effects.flatMap((effect) => (effect?.kind === 'network' ? (effect.port ?? []) : [])),
  };
}

export function withNeedsOf(tasks: readonly ProjectTask[], needs: Needs = {}): Needs {
  const secrets = [...new Set([...(needs.secrets ?? []), ...tasks.flatMap((task) => task.secrets)])];
  const ports = [...new Set([...(needs.ports ?? []), ...tasks.flatMap((task) => task.ports)])];
  return { ...needs, ...(secrets.length > 0 && { secrets }), ...(ports.length > 0 && { ports }) };
}

export function taskInWords({ secrets, ports }: ProjectTask): string[] {
  return [
    ...secrets.map((path) => `this task's code reads the secret ${path}`),
    ...ports.map((port) => `this task uses the host's port ${port}`),
  ];
}

function runsOf({ effects }: Part): EffectOf<'run'>[] {
  return effects.filter((effect) => effect.kind === 'run').filter(({ name }) => !ENVIRONMENT.test(name));
}

function isFile({ name, path }: EffectOf<'run'>): boolean {
  return name === baseName(path) && name.includes('.');
}

function identityOf(part: Part): string {
  const runs = runsOf(part).filter((run, index) => index === 0 || !isFile(run));
  const targets = TARGET_RUNNERS.test(part.program) ? part.args.filter((word) => !word.startsWith('-')) : [];
  return JSON.stringify([runs.map(({ name, path }) => [name, path]), targets]);
}

function readsTree(effect: Effect): boolean {
  const showsContent = effect.kind === 'read' && (effect.access === 'content' || effect.access === 'search');
  return showsContent && (effect.recursive === true || effect.match !== 'exact');
}
