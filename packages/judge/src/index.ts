export { assessModel } from './assess/assess-model.ts';
export { createJudge } from './create-judge.ts';
export type { Judge, Opinion } from './port.ts';
export { questionKey } from './prompt/question-key.ts';
export { PRESETS } from './providers/presets.ts';
