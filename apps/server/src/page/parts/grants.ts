import { grantsView } from '../views/grants.ts';
import type { Part } from './part.ts';

export const grantsPart: Part = async ({ api }) => {
  const [grants, sessions] = await Promise.all([api.listGrants(), api.listSessions()]);
  return grantsView(
    grants,
    sessions.filter(({ paused }) => paused),
  );
};
