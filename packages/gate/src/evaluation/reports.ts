// What a verdict says of the facts that its caller reported.
import { hash } from 'node:crypto';
import type { Report, Reported, Script, Verdict } from '@shellgate/protocol';
import { WITHHELD } from '@shellgate/protocol/plain';
import type { StaticResult } from './static-tier.ts';

export function reportIn({ files, git, entries, branches, inherited, destinations }: Report): Report | undefined {
  const isGiven = files || git || entries || branches || inherited || destinations;
  return isGiven && { files, git, entries, branches, inherited, destinations };
}

/** `env` holds the variables that its caller says the command will have. */
export function withProvenance(
  verdict: Verdict,
  { missing, analysis, restsOnReport }: StaticResult,
  given: Report | undefined,
  env: Readonly<Record<string, string>> = {},
): Verdict {
  const report = restsOnReport ? given : undefined;
  const names = Object.keys(env);
  if (!report && names.length === 0) return missing ? { ...verdict, missing } : verdict;
  const reported: Reported = {
    files: Object.keys(report?.files ?? {}),
    env: names,
    git: report?.git !== undefined,
    destinations: (report?.branches ?? report?.destinations ?? report?.inherited) && true,
    sha256: hash('sha256', JSON.stringify(report ?? {})),
  };
  const unseenCode = verdict.unseenCode || (report !== undefined && analysis.scripts.some(isPartlyWithheld));
  return { ...verdict, unseenCode, missing, reported };
}

function isPartlyWithheld({ content }: Script): boolean {
  return content.includes(WITHHELD);
}
