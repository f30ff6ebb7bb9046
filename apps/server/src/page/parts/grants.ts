import { grantsView } from '../views/grants.ts';
import type { PagePart } from './part.ts';

export const grantsPart: PagePart = async ({ api }) => {
  const [grants, sessions] = await Promise.all([api.listGrants(), api.listSessions()]);
  return grantsView(
    grants,
    sessions.filter(({ paused }) => paused),
  );
};
