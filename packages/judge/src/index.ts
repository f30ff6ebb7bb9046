export { assessModel, type ModelRating } from './assess/assess-model.ts';
export { createJudge } from './create-judge.ts';
export type * from './port.ts';
export { questionKey } from './prompt/question-key.ts';
