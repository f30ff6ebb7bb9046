import { reference } from '../evaluation/values.ts';
import { getsEntry, getsVariable, gives, library, showsSecret } from '../rules/basics.ts';
import { loadSettings } from '../rules/files.ts';
import { runsShell } from '../rules/processes.ts';
import { computes, constant, type Modules } from '../rules/table.ts';
import { atLeast, runsNamesake, runsTool } from '../rules/tools.ts';

/** Libraries that stand for a command-line tool, or that hand out settings and credentials. */
export function toolModules(): Modules {
  const getsSetting = computes(getsVariable.apply);
  return {
    pytest: { main: runsTool('pytest') },
    black: { main: runsTool('black') },
    'alembic.config': { main: runsTool('alembic') },
    'twine.cli': { dispatch: runsTool('twine') },
    'django.core.management': { execute_from_command_line: runsTool('django-admin', 1) },
    invoke: { run: atLeast(runsShell) },
    sh: { 'rm mv git sudo': runsNamesake('sh.') },
    '<any>.git': { 'reset clean checkout restore stash push': runsNamesake(), '() *': library },
    '<library>': { get: getsEntry },
    decouple: { config: getsSetting, 'Config AutoConfig': gives('<settings>') },
    'environ environs': { Env: gives('<settings>'), env: constant(() => reference('<settings>')) },
    '<settings>': {
      '() *': getsSetting,
      read_env: computes((call) => loadSettings(call, call.argument(0))),
    },
    'keyring netrc browser_cookie3': { '*': showsSecret },
    huggingface_hub: { get_token: computes(showsSecret.apply) },
    'google.auth': { default: computes(showsSecret.apply) },
  };
}
