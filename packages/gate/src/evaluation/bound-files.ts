import { statSync } from 'node:fs';
import { type Facts, relativeTo } from '@shellgate/analyzer';
import type { StaticAssessment } from '@shellgate/policy';
import type { Effect, EffectOf, Script } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';
import { textOf } from '../facts/git-files.ts';
import { LocalFacts } from '../facts/local-facts.ts';
import { describeManifest, manifestOnDisk, manifestsOf } from '../facts/manifests.ts';
import { ReportedFacts } from '../facts/reported-facts.ts';
import { digest } from '../support/digest.ts';
import type { Evaluation } from './port.ts';

/** Adds the manifests of its installs to the scripts, so that whoever decides sees them, and is bound to them. */
export async function withManifests(
  assessment: StaticAssessment,
  facts: Facts,
  workspace: string,
): Promise<StaticAssessment> {
  const { analysis, ruling } = assessment;
  const folders = ruling.effects.filter(installsHere).map(({ path }) => path);
  if (folders.length === 0) return assessment;
  if (facts instanceof LocalFacts) {
    for (const folder of folders) facts.repository(folder);
    await facts.answerQuestions();
  }
  const read = (path: string): string | undefined =>
    facts instanceof LocalFacts ? textOf(path) : facts.readText(path);
  const manifests: Script[] = [];
  for (const path of new Set([...new Set(folders)].flatMap((folder) => manifestsOf(folder, workspace, facts, read)))) {
    const isHere = facts instanceof LocalFacts && facts.realPath(path) === path;
    const text = isHere ? await manifestOnDisk(path) : facts instanceof LocalFacts ? '' : facts.readText(path);
    if (text !== undefined) manifests.push(describeManifest(path, text, await committed(path, text, facts)));
  }
  return { ...assessment, analysis: { ...analysis, scripts: [...analysis.scripts, ...manifests] } };
}

export function installsHere(effect: Effect): effect is EffectOf<'install'> {
  return effect.kind === 'install' && !effect.on;
}

async function committed(path: string, text: string, facts: Facts): Promise<string> {
  const repository = facts.repository(path);
  if (!repository?.tracked.includes(path)) return '';
  if (!repository.modified.includes(path)) return text;
  if (facts instanceof ReportedFacts) return facts.committedText(path);
  return (await import('@shellgate/protocol/git')).committedText(repository.root, relativeTo(path, repository.root));
}

/** Stands for the files that a command sends out or applies, such as `k8s.yaml` in `kubectl apply -f k8s.yaml`. */
export function stampOfInputs({ parts }: Evaluation): string {
  const actsOutside = ({ kind }: Effect): boolean => kind === 'remote' || kind === 'system';
  const paths = parts
    .filter(({ effects }) => effects.some((effect) => actsOutside(effect) || isSending(effect)))
    .flatMap(({ effects }) => effects)
    .flatMap((effect) => (effect.kind === 'read' && effect.match === 'exact' && !effect.on ? effect.path : []));
  return digest(
    paths.map((path) => {
      const stats = attempt(() => statSync(path));
      return stats?.isFile() ? [stats.size, stats.ctimeMs] : undefined;
    }),
  );
}

function isSending(effect: Effect): boolean {
  return effect.kind === 'network' && effect.access === 'send';
}
