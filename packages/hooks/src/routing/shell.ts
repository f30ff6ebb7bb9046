import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { bindingOf, executionOn, hostPath } from '@shellgate/gate/internal';
import { GateError } from '@shellgate/protocol/plain';
import { visible } from '@shellgate/text';
import { callerOf } from '../before-tool.ts';
import type { Gates, ProjectGate } from '../gates.ts';
import { shellsLike } from '../hosts/tool-call.ts';
import { requestOf } from '../project.ts';
import type { Exchange } from '../resident/listener.ts';
import type { ResidentRequest } from '../resident/protocol.ts';
import { runBound } from '../run/run.ts';
import { passableVariables } from '../run/variables.ts';
import { judge, reasonOf } from '../verdict.ts';
import { belongsInSandbox } from './route.ts';
import { readShellLine, type ShellLine } from './shell-line.ts';
import { type Ticket, Tickets } from './tickets.ts';

const REFUSED = 126;
const PREAMBLE_MS = 10_000;
const preambles = new WeakMap<ProjectGate, { readonly text: string; readonly variables: Record<string, string> }>();

/** Answers plugin/route.sh: either the host runs the line itself, or its command runs here. */
export async function serveShell(exchange: Exchange, gates: Gates): Promise<void> {
  const { request } = exchange;
  const line = readShellLine(request.host, request.text);
  const { own, open, useUp } = new Tickets(gates.stateFolder, request.host, request.variables).find(line?.command);
  const ticket = own ? own.confined && own : open;
  if (!ticket) {
    useUp();
    return exchange.begin('host').end(0);
  }

  let answer: ReturnType<Exchange['begin']> | undefined;
  const write = (bytes: Buffer | string) => {
    answer ??= exchange.begin('output');
    if (bytes.length > 0) answer.write(bytes);
  };
  try {
    // The caller is told first. If the gate died in between, it would ask again, find no ticket and run the line itself.
    if (own) write('');
    useUp();
    if (!line) {
      const advice = 'Run `shellgate install claude --no-sandbox`';
      throw new GateError('invalid-input', `This version of Claude Code starts commands in an unknown way. ${advice}`);
    }
    const work = async (gate: ProjectGate) => {
      const confined = own ? withCommand(own, line) : await judgeRewritten(gate, request, ticket, line);
      if (!confined) return undefined;
      if (hostPath(request.folder) !== confined.binding.job.cwd)
        throw new GateError('conflict', 'It did not run, because its folder has changed since it was judged');
      write('');
      const variables = await variablesAfter(gate, request, line);
      return runBound(gate, {
        ...confined,
        caller: callerOf({ name: request.host }),
        variables,
        stdout: write,
        signal: exchange.signal,
        howToAsk,
      });
    };
    const ended = await gates.use(ticket.project, request, work, ticket.gate);
    if (ended?.exitCode === 0 && ended.folder && line.folderFile)
      writeFileSync(line.folderFile, `${ended.folder}\n`, { mode: 0o600 });
    (answer ?? exchange.begin('host')).end(ended?.exitCode ?? 0);
  } catch (error) {
    write(`shellgate: ${visible((error as Error).message)}\n`);
    answer?.end(REFUSED);
  }
}

function howToAsk(needs: string): string {
  return `send the command again with this comment at its end, and the user will be asked: # needs: ${needs}`;
}

function withCommand({ confined }: Ticket, { command }: ShellLine): Ticket['confined'] {
  return (
    confined && { ...confined, binding: { ...confined.binding, request: { ...confined.binding.request, command } } }
  );
}

/** The host has asked nobody, on the hook's word about another text. Gives nothing if the host may run this one. */
async function judgeRewritten(
  gate: ProjectGate,
  { variables, folder, host }: ResidentRequest,
  { sessionId }: Ticket,
  { command }: ShellLine,
): Promise<Ticket['confined']> {
  const call = {
    kind: 'shell',
    command,
    cwd: folder,
    projectFolders: [],
    sessionId,
    shells: shellsLike(variables.SHELLGATE_SHELL ?? variables.SHELL),
  } as const;
  const caller = callerOf({ name: host });
  const options = executionOn(await gate.resources.runner());
  const assessment = await judge(gate, caller, requestOf(call, gate.project), call, options);
  const { verdict } = assessment;
  if (verdict.verdict !== 'GREEN')
    throw new GateError(
      'forbidden',
      `This is not the command that was allowed, so it did not run. ${reasonOf(verdict)}`,
    );
  if (belongsInSandbox(gate, assessment)) return { id: verdict.id, binding: bindingOf(assessment) };
  await gate.steps.begin(caller, call, assessment);
  return undefined;
}

/** The preamble is the user's own set-up, such as a PATH or a virtual environment. It is run once for as long as it stays the same. */
async function variablesAfter(gate: ProjectGate, { variables, folder }: ResidentRequest, { preamble }: ShellLine) {
  const known = preambles.get(gate);
  if (known?.text === preamble) return known.variables;
  const { stdout } = await promisify(execFile)(
    variables.SHELLGATE_SHELL ?? variables.SHELL ?? 'bash',
    ['-c', `{ ${preamble}\n} >/dev/null </dev/null; /usr/bin/env -0`],
    { env: variables, cwd: folder, timeout: PREAMBLE_MS },
  );
  const changed = stdout
    .split('\0')
    .map((entry) => /^(\w+)=(.*)$/s.exec(entry)?.slice(1) ?? [])
    .filter(([name, value]) => name && gate.variables[name] !== value);
  const added = passableVariables(Object.fromEntries(changed));
  preambles.set(gate, { text: preamble, variables: added });
  return added;
}
