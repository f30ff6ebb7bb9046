import { Checkpoints } from './checkpoints/checkpoints.ts';
import { chooseSandbox } from './confinement/choose.ts';
import { Dispatcher } from './dispatcher.ts';
import { closeHost, openHost, type RunnerHost } from './host.ts';
import type { Runner, RunnerOptions } from './port.ts';
import { identityChooser } from './process/identity.ts';
import { Sessions } from './sessions/sessions.ts';

export async function createRunner(options: RunnerOptions): Promise<Runner> {
  const host = openHost(options);
  try {
    return await assemble(host);
  } catch (error) {
    await closeHost(host);
    throw error;
  }
}

async function assemble(host: RunnerHost): Promise<Runner> {
  const identityFor = identityChooser(host);
  const defaultIdentity = identityFor(host.scratch.root);
  const checkpoints = new Checkpoints(host);
  await checkpoints.dropAbandoned();
  const { status, sandbox } = await chooseSandbox(host, defaultIdentity);
  const sessions = new Sessions(host, sandbox);
  const dispatcher = new Dispatcher({ host, sandbox, sessions, checkpoints, identityFor });
  return {
    sandbox: status,
    runsAsRoot: defaultIdentity.uid === 0,
    preview: (job) => dispatcher.preview(job),
    run: (job, control) => dispatcher.run(job, control),
    inTurn: (job, control, task) => dispatcher.inTurn(job, control, task),
    sessions: {
      get: (key) => sessions.find(key)?.describe(),
      list: () => sessions.list().map((session) => session.describe()),
      terminate: (key) => sessions.terminate(key),
    },
    checkpoints,
    async close() {
      await dispatcher.close();
      await sessions.close();
      await sandbox?.close();
      await checkpoints.close();
      await closeHost(host);
    },
  };
}
