import { once } from 'node:events';
import { execa } from 'execa';
import { BIN } from './cli.js';
import { tempFolder } from './folders.js';

const TOKENS = { agent: 'test-agent-token-0123456789', approver: 'test-approver-token-0123456789' };

/**
 * The built `shellgate serve` on a free port, with a temp state folder and a temp workspace holding `files`.
 * `workspace: null` configures none, and a variable set to undefined in `env` is left out.
 * `wrapper` is a command that starts the server, such as `bwrap` with its options.
 */
export async function startServer({
  files,
  workspace = tempFolder(files),
  home = tempFolder(),
  flags = [],
  env,
  cwd,
  wrapper = [],
} = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(SHELLGATE_|FORCE_COLOR)/.test(name));
  const variables = {
    ...Object.fromEntries(inherited),
    SHELLGATE_HOME: home,
    SHELLGATE_AGENT_TOKEN: TOKENS.agent,
    SHELLGATE_APPROVER_TOKEN: TOKENS.approver,
    ...env,
  };
  /** Runs the built CLI with this server's state folder and tokens. */
  const cli = (words, options, [program, ...before] = [process.execPath]) =>
    execa(program, [...before, BIN, ...words], {
      cwd,
      reject: false,
      forceKillAfterDelay: 20_000,
      extendEnv: false,
      stdin: 'ignore',
      ...options,
      env: { ...variables, ...options?.env },
    });

  const serve = ['serve', '--port', '0', ...(workspace ? ['--workspace', workspace] : []), ...flags];
  const child = cli(serve, {}, [...wrapper, process.execPath]);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (text) => {
      output[name] += text;
    });
  }
  const failed = child.then(() => Promise.reject(new Error(`The server stopped:\n${output.stderr}`)));
  while (!output.stdout.includes('Try it:')) await Promise.race([once(child.stdout, 'data'), failed]);
  const url = /http:\/\/[\w.:[\]]+/.exec(output.stdout)[0];

  /** One request, as the agent unless `token` says otherwise. A `body` that is not text goes as JSON. */
  async function request(method, path, { token = TOKENS.agent, body, headers } = {}) {
    const response = await fetch(url + path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** Resolves with the process's result. */
  function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return child;
  }

  return { url, pid: child.pid, home, workspace, tokens: TOKENS, output, request, cli, stop };
}
