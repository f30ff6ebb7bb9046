import { type GateOptions, loadSettings } from '@shellgate/gate';
import { Resources } from '@shellgate/gate/internal';
import type { Settings } from '@shellgate/protocol';
import { check, type Diagnosis, type DoctorCheck } from './check.ts';
import { hookChecks } from './hooks.ts';
import { model, sandbox, server, slack, store, webhook } from './parts.ts';

export async function examine(options: GateOptions): Promise<DoctorCheck[]> {
  let resources: Resources | undefined;
  const policy = await check(
    'Policy',
    'Correct it. Until then the gate does not start, and hooks refuse everything.',
    () => {
      resources = new Resources(loadSettings(options));
      return policyOf(resources.settings);
    },
  );
  const checks = [policy, ...(resources ? await partChecks(resources) : []), ...(await hookChecks(resources))];
  await resources?.close();
  return checks;
}

async function partChecks(resources: Resources): Promise<DoctorCheck[]> {
  const { settings } = resources;
  const checks = await Promise.all([
    check('Sandbox', 'Check `execution` in the policy file.', () => sandbox(resources)),
    check('Store', `Make ${settings.home} writable, and check SHELLGATE_REDIS_URL if it is set.`, () =>
      store(resources),
    ),
    check('Model', 'Check the SHELLGATE_LLM_* variables.', () => model(resources)),
    check('Webhook', 'Start the receiver, or correct SHELLGATE_WEBHOOK_URL.', () => webhook(settings)),
    check('Slack', 'Check `slack` in the policy file.', () => slack(settings)),
    check('Server', 'Start it, or correct SHELLGATE_URL and SHELLGATE_AGENT_TOKEN.', () => server(settings)),
  ]);
  return checks.map((each) => ({ ...each, detail: resources.redactor.redact(each.detail) }));
}

function policyOf({ policyFile, profile, rules, warnings = [] }: Settings): Diagnosis {
  if (warnings.length > 0)
    return { state: 'warn', detail: warnings.join(' '), mend: 'Move or remove what is ignored.' };
  const source = policyFile ? `rules in ${policyFile}: ${rules.length}` : 'no policy file';
  return { state: 'ok', detail: `Profile ${profile}; ${source}` };
}
