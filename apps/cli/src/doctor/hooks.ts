import { HOSTS, type Host, inspect, settingsFile } from '@shellgate/hooks';
import type { Settings } from '@shellgate/protocol';
import { type Check, check, type Diagnosis } from './check.ts';

/** A command in a settings file is never run to try it, since a project's file may come from anyone. */
export async function hookChecks(settings: Settings | undefined): Promise<Check[]> {
  const examinations = HOSTS.flatMap((host) => {
    const [user, project] = [settingsFile(host, 'user'), settingsFile(host, 'project')];
    const places = [[user, ''], ...(project === user ? [] : [[project, ' --project']])] as [string, string][];
    return places.map(([file, flag]) => check('Hooks', 'Correct the file.', () => hookIn(host, file, flag)));
  });
  const found = (await Promise.all(examinations)).filter(({ state }) => state !== 'off');
  if (found.length === 0) {
    const mend = `Run \`shellgate install ${HOSTS.map(({ name }) => name).join('|')}\`.`;
    return [{ subject: 'Hooks', state: 'off', detail: 'None is installed', mend }];
  }
  if (settings?.hooks.mode !== 'observe') return found;
  const mend = 'When the trial is over, remove `hooks.mode` or SHELLGATE_HOOK_MODE.';
  return [...found, { subject: 'Hooks', state: 'warn', detail: 'They only observe, and stop nothing', mend }];
}

function hookIn(host: Host, file: string, flag: string): Diagnosis {
  const detail = `${host.title}, in ${file}`;
  switch (inspect(host, file)) {
    case 'absent':
      return { state: 'off', detail };
    case 'current':
      return { state: 'ok', detail, mend: host.setup.note };
    case 'disabled':
      return { state: 'fail', detail: `${detail}, which switches all hooks off`, mend: 'Remove that setting.' };
    case 'different': {
      const mend = `Run \`shellgate install ${host.name}${flag}\`.`;
      return { state: 'warn', detail: `${detail}, was edited or starts another Node or shellgate`, mend };
    }
  }
}
