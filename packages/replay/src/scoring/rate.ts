export interface Rate {
  readonly count: number;
  readonly of: number;
  readonly share: number;
  /** The 95% Wilson interval, which stays honest for small samples and for a count of 0. */
  readonly interval: readonly [low: number, high: number];
}

const Z = 1.959964;

export function rate(count: number, of: number): Rate {
  if (of === 0) return { count, of, share: 0, interval: [0, 1] };
  const share = count / of;
  const centre = share + Z ** 2 / (2 * of);
  const spread = Z * Math.sqrt((share * (1 - share)) / of + Z ** 2 / (4 * of ** 2));
  const scale = 1 + Z ** 2 / of;
  return {
    count,
    of,
    share,
    interval: [Math.max(0, (centre - spread) / scale), Math.min(1, (centre + spread) / scale)],
  };
}
