import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { EvaluateRequest } from '@shellgate/protocol';
import { GateError } from '@shellgate/protocol/plain';
import { type GatherSettings, gather } from './gather.ts';
import { LIMITS } from './rules.ts';
import { nameBelow, Workspace } from './workspace.ts';

export interface ReportOptions extends GatherSettings {
  /**
   * The folder whose facts a gate on another machine may be told, and where a request with no context runs. By
   * default, each request's `context.workspace` or `context.cwd`. With `false`, nothing is read from the disk.
   */
  readonly workspace?: string | false;
}

export type Send<Answer> = (requests: EvaluateRequest[], gather: true | undefined) => Promise<Answer[]>;

/** Sends requests, and if the gate lacks facts, sends them once more with those. Gives an answer for each. */
export async function sendWithFacts<Answer>(
  options: ReportOptions,
  given: readonly EvaluateRequest[],
  send: Send<Answer>,
): Promise<Answer[]> {
  const requests = given.map((request) => placed(request, options));
  const workspaces = requests.map((request) => workspaceOf(request, options));
  try {
    return await send(requests, workspaces.some(Boolean) || undefined);
  } catch (error) {
    if (!(error instanceof GateError) || error.kind !== 'facts-needed') throw error;
    const informed: EvaluateRequest[] = [];
    for (const [index, request] of requests.entries()) {
      const [workspace, missing] = [workspaces[index], error.missing?.[index]];
      const facts = workspace && missing ? await gather(workspace, request, missing, options) : undefined;
      informed.push({
        ...request,
        ...facts,
        branches: request.branches ?? facts?.branches,
        inherited: request.inherited ?? facts?.inherited,
      });
    }
    return (await Promise.all(inParts(informed).map((part) => send(part, undefined)))).flat();
  }
}

function placed(request: EvaluateRequest, { workspace }: ReportOptions): EvaluateRequest {
  if (!workspace) return request;
  const os = ['darwin', 'win32'].includes(process.platform) ? process.platform : 'linux';
  return { ...request, context: { os, home: homedir(), workspace: resolve(workspace), ...request.context } };
}

/** Only the caller says where the workspace is, never the server. One that reports facts itself is left to do so. */
function workspaceOf(request: EvaluateRequest, { workspace: limit }: ReportOptions): Workspace | undefined {
  const { context, files, git, entries } = request ?? {};
  const folder = context?.workspace ?? context?.cwd;
  if (limit === false || typeof folder !== 'string' || files || git || entries) return undefined;
  const workspace = Workspace.open(folder);
  if (!workspace || limit === undefined) return workspace;
  const allowed = Workspace.open(resolve(limit));
  return allowed && nameBelow(allowed.root, workspace.root) !== undefined ? workspace : undefined;
}

/** With its facts, a batch may outgrow what one call can carry. */
function inParts(requests: readonly EvaluateRequest[]): EvaluateRequest[][] {
  const parts: EvaluateRequest[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const request of requests) {
    const json = JSON.stringify(request);
    const share = Math.max(
      Buffer.byteLength(json) / LIMITS.batchBytes,
      json.split(/[,[{]/).length / LIMITS.batchValues,
    );
    if (used + share > 1) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(request);
    used += share;
  }
  return parts;
}
