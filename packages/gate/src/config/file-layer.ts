import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { isWithin } from '@shellgate/analyzer';
import { faultsInRules, parsePolicyFile, tighteningPart } from '@shellgate/policy';
import { firstFault, invalidInput, Settings } from '@shellgate/protocol';
import { VARIABLES } from '@shellgate/protocol/plain';
import { hostPath } from '../evaluation/context.ts';
import { type Layer, valueAt } from './layers.ts';

export interface FileLayer {
  readonly layer: Layer;
  readonly warnings: readonly string[];
}

/** The settings in a policy file, checked. `workspaces` are those that were given some other way. */
export function fileLayer(path: string, workspaces: readonly string[] | undefined): FileLayer {
  const { content, fault } = parsePolicyFile(path, textOf(path));
  for (const [name, { setting, secret }] of Object.entries(VARIABLES)) {
    if (secret && valueAt(content, setting) !== undefined)
      throw fault(setting.split('.'), `is a secret, so set ${name} instead`);
  }
  const parsed = Settings.safeParse(content);
  const [first] = parsed.success ? faultsInRules(parsed.data) : [firstFault(parsed.error)];
  if (first || !parsed.success) throw fault(first?.path ?? [], first?.message ?? '');

  const fromFile = (folder: string): string => resolve(dirname(path), folder.replace(/^~(?=[/\\]|$)/, homedir()));
  const own = {
    workspaces: parsed.data.workspaces.map(fromFile),
    home: parsed.data.home && fromFile(parsed.data.home),
  };
  const holder = (workspaces ?? own.workspaces).find((workspace) => isWithin(hostPath(path), hostPath(workspace)));
  if (holder === undefined) return { layer: { ...content, ...own }, warnings: [] };
  const { kept, ignored } = tighteningPart({ ...parsed.data, ...own }, Object.keys(content));
  const warning = `${path} is inside the workspace ${holder}, so it can only tighten. Ignored: ${ignored.join(', ')}.`;
  return { layer: kept, warnings: ignored.length > 0 ? [warning] : [] };
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw invalidInput(path, `cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}
