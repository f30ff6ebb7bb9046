import { type IsOwnSecret, join, secretKind, secretsHeld } from '@shellgate/analyzer';
import type { Policy } from '@shellgate/policy';
import type { Context } from '@shellgate/protocol';
import { isCurrent, type Stamp, stampOf, targetAt } from '@shellgate/protocol/plain';
import type { Redactor } from '@shellgate/text';
import type { FactSource } from '../evaluation/static-tier.ts';
import { secretFilesBelow, settingsText } from '../facts/secret-files.ts';

/**
 * How closely a workspace is looked at for new secrets.
 * - `glance`: at most once a second, for a verdict that is only recorded.
 * - `look`: the files that are known and the top folder, for a verdict that people or a model will read.
 * - `search`: every folder, before a command runs and its output is shown.
 */
export type SearchDepth = 'glance' | 'look' | 'search';

interface Known {
  readonly files: Map<string, { readonly stamp: Stamp | undefined; readonly values: readonly string[] }>;
  redactor: Redactor;
  surveyedAt: number;
}

const FRESH_MS = 1000;
const FOLDERS = { near: 100, all: 5000 };
const MOST_FILES = 256;
const MOST_WORKSPACES = 256;

/** The values in a file that is a secret by its name, by the operator's word or by what it holds. */
function valuesIn(path: string, text: string, isOwnSecret: IsOwnSecret): string[] {
  const isSecretFile = secretKind(path) !== undefined || isOwnSecret?.(path) === true;
  return secretsHeld(path, text, isSecretFile).map(({ value }) => value);
}

/** Keeps, for each workspace, a redactor that hides the values in its secret files. */
export class WorkspaceSecrets {
  readonly #workspaces = new Map<string, Known>();

  constructor(private readonly own: Redactor) {}

  redactorFor(source: FactSource, context: Context, policy: Policy, care: SearchDepth): Redactor {
    const { workspace } = context;
    const { isSecret } = policy.knowledgeFor(context);
    const known =
      source.kind === 'disk' && workspace !== undefined ? this.#onDisk(workspace, care, isSecret) : this.own;
    if (!source.report?.files) return known;
    const files = Object.entries(source.report.files);
    return known.with(files.flatMap(([name, text]) => valuesIn(join(workspace ?? context.cwd, name), text, isSecret)));
  }

  #onDisk(workspace: string, care: SearchDepth, isOwnSecret: IsOwnSecret): Redactor {
    const known = this.#knownOf(workspace);
    const isFresh = performance.now() - known.surveyedAt < FRESH_MS;
    if (isFresh && care === 'glance') return known.redactor;
    const folders = care === 'search' ? FOLDERS.all : isFresh ? 1 : FOLDERS.near;
    if (folders > 1) known.surveyedAt = performance.now();
    const files = secretFilesBelow(workspace, folders, isOwnSecret);
    // Files that are secret by name come first, so that many settings files cannot crowd them out.
    const paths = [...new Set([...files, ...known.files.keys()])];
    if (paths.length > MOST_FILES)
      paths.sort((a, b) => Number(!secretKind(a)) - Number(!secretKind(b))).splice(MOST_FILES);
    if (paths.filter((path) => hasNewValues(known, path, isOwnSecret)).length > 0)
      known.redactor = this.own.with([...known.files.values()].flatMap(({ values }) => values));
    return known.redactor;
  }

  #knownOf(workspace: string): Known {
    let known = this.#workspaces.get(workspace);
    if (!known) {
      if (this.#workspaces.size >= MOST_WORKSPACES) this.#workspaces.clear();
      known = { files: new Map(), redactor: this.own, surveyedAt: -FRESH_MS };
      this.#workspaces.set(workspace, known);
    }
    return known;
  }
}

/** Reads the file again if it has changed. */
function hasNewValues({ files }: Known, path: string, isOwnSecret: IsOwnSecret): boolean {
  const [before, stats] = [files.get(path), targetAt(path)];
  if (isCurrent(before?.stamp, stats)) return false;
  const stamp = stampOf(stats);
  const values = valuesIn(path, settingsText(path) ?? '', isOwnSecret);
  if (stats) files.set(path, { stamp, values });
  else files.delete(path);
  return values.join('\n') !== (before?.values.join('\n') ?? '');
}
