import type { Effect } from '@shellgate/protocol';
import { commitsInWords, destinationInWords } from '@shellgate/protocol/plain';
import { type Judgement, quote } from './policy-context.ts';

/** Has a judgement say where the effect lands, if that is known. */
export function withDestination(judgement: Judgement, effect: Effect): Judgement {
  const { destination } = effect;
  if (destination?.name === undefined) return judgement;
  const where = destinationInWords(destination, quote);
  if (judgement.code === 'network.service') return { ...judgement, what: `only reads from ${where}` };
  if (effect.kind === 'network' || effect.kind === 'unknown') return judgement;
  return { ...judgement, what: pushInWords(effect) ?? `${judgement.what}, on ${where}` };
}

/** Such as "would push 3 commits to `main` on `origin`". */
export function pushInWords(effect: Effect): string | undefined {
  const { kind, name, remote } = effect.destination ?? {};
  if (effect.kind !== 'remote' || name === undefined || (kind !== 'branch' && kind !== 'tag')) return undefined;
  const ref = kind === 'branch' ? quote(name) : name === '*' ? 'tags' : `the tag ${quote(name)}`;
  const where = `${ref}${remote ? ` on ${quote(remote)}` : ''}`;
  const count = effect.commits?.count;
  const commits = count === undefined ? '' : `${commitsInWords(count)} `;
  if (effect.action === 'delete-ref') return `would delete the remote branch or tag ${where.replace(/^the tag /, '')}`;
  if (effect.action === 'force-push')
    return `would replace history on ${where}${commits && `, pushing ${commits.trim()}`}`;
  const remark = / ?(\(forced[^()]*\))$/.exec(effect.target)?.[1];
  return `would push ${kind === 'tag' ? '' : `${commits}to `}${where}${remark ? ` ${remark}` : ''}`;
}
