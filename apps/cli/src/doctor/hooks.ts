import type { Resources } from '@shellgate/gate/internal';
import {
  type AgentHost,
  askRunning,
  HOSTS,
  inspect,
  isRoutingSet,
  routingObstacle,
  settingsFile,
} from '@shellgate/hooks';
import { check, type Diagnosis, type DoctorCheck } from './check.ts';

/** A command in a settings file is never run to try it, since a project's file may come from anyone. */
export async function hookChecks(resources: Resources | undefined): Promise<DoctorCheck[]> {
  const found = (await Promise.all(HOSTS.map((host) => checksOf(host, resources)))).flat();
  if (found.length === 0) {
    const mend = `Run \`shellgate install ${HOSTS.map(({ name }) => name).join('|')}\`.`;
    return [{ subject: 'Hooks', state: 'off', detail: 'None is installed', mend }];
  }
  const pid = await askRunning('identify');
  const detail = pid ? `Running as process ${pid}` : 'Not running. The next hook starts it';
  found.push({ subject: 'Resident', state: pid ? 'ok' : 'off', detail });
  if (resources?.settings.hooks.mode !== 'observe') return found;
  const mend = 'When the trial is over, remove `hooks.mode` or SHELLGATE_HOOK_MODE.';
  return [...found, { subject: 'Hooks', state: 'warn', detail: 'They only observe, and stop nothing', mend }];
}

async function checksOf(host: AgentHost, resources: Resources | undefined): Promise<DoctorCheck[]> {
  const [user, project] = [settingsFile(host, 'user'), settingsFile(host, 'project')];
  const places = [[user, ''], ...(project === user ? [] : [[project, ' --project']])] as [string, string][];
  const checks = places.map(([file, flag]) => check('Hooks', 'Correct the file.', () => hookIn(host, file, flag)));
  const found = (await Promise.all(checks)).filter(({ state }) => state !== 'off');
  if (found.length === 0 || !resources) return found;
  return [...found, await check('Routing', 'Check `execution` in the policy file.', () => routingOf(host, resources))];
}

function hookIn(host: AgentHost, file: string, flag: string): Diagnosis {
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
      return { state: 'warn', detail: `${detail}, is older, was edited, or starts another Node or shellgate`, mend };
    }
  }
}

async function routingOf(host: AgentHost, resources: Resources): Promise<Diagnosis> {
  const obstacle = await routingObstacle(host, async () => (await resources.runner()).sandbox);
  const detail = `${host.title} is not routed through the sandbox`;
  if (obstacle) return { state: 'off', detail: `${detail}, because ${obstacle}` };
  if (!isRoutingSet(host)) return { state: 'off', detail, mend: `Run \`shellgate install ${host.name}\`.` };
  return { state: 'ok', detail: `${host.title} runs unseen code in the sandbox` };
}
