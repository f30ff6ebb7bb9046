import type { Effect, EffectKind, EffectOf } from './effects.ts';

interface Traits {
  /** Code runs that the gate has not read, so it may do whatever its surroundings let it. */
  readonly unseenCode: boolean;
  /** It changes the files at its path. */
  readonly changesFiles: boolean;
  /** It names what it acts on, so the same act can be recognised again. */
  readonly hasTarget: boolean;
  /** It reaches past the workspace and the session: to a host, a service or the machine. */
  readonly reachesOut: boolean;
}

const NONE = { unseenCode: false, changesFiles: false, hasTarget: false, reachesOut: false } as const;

/** What the policy, the gate, the hooks and the runner need to know of each kind of effect. */
export const EFFECT_TRAITS = {
  read: { ...NONE, hasTarget: true },
  write: { ...NONE, hasTarget: true, changesFiles: true },
  delete: { ...NONE, hasTarget: true, changesFiles: true },
  discard: { ...NONE, hasTarget: true, changesFiles: true },
  run: { ...NONE, unseenCode: true },
  install: { ...NONE, hasTarget: true, changesFiles: true, unseenCode: true },
  network: { ...NONE, hasTarget: true, reachesOut: true },
  remote: { ...NONE, hasTarget: true, reachesOut: true },
  data: { ...NONE, hasTarget: true },
  signal: { ...NONE, hasTarget: true },
  privilege: { ...NONE, reachesOut: true },
  system: { ...NONE, hasTarget: true, reachesOut: true },
  secret: { ...NONE, hasTarget: true },
  variable: { ...NONE, unseenCode: true },
  flow: NONE,
  unknown: { ...NONE, unseenCode: true },
  concealed: { ...NONE, unseenCode: true },
  invalid: { ...NONE, hasTarget: true },
} as const satisfies Record<EffectKind, Traits>;

type KindWith<Trait extends keyof Traits> = {
  [Kind in EffectKind]: (typeof EFFECT_TRAITS)[Kind][Trait] extends true ? Kind : never;
}[EffectKind];

export type ChangeEffect = EffectOf<KindWith<'changesFiles'>>;

export function isUnseenCode({ kind }: Effect): boolean {
  return EFFECT_TRAITS[kind].unseenCode;
}

export function changesFiles(effect: Effect): effect is ChangeEffect {
  return EFFECT_TRAITS[effect.kind].changesFiles;
}
