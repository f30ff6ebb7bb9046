import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tempFolder } from './folders.js';

/**
 * A real Redis on loopback that persists its keys, unless `flags` say otherwise.
 * `first` and `ready` are for a sentinel: its leading arguments, and what it logs once it listens.
 * After `stop()`, `start()` brings it back on the same port with the same data.
 */
export async function startRedis(flags = [], { first = [], ready = 'Ready to accept connections' } = {}) {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', port, '--dir', tempFolder(), '--appendonly', 'yes', '--save', ''];
  let server;
  const kill = () => server?.kill('SIGKILL');

  function start() {
    server = spawn('redis-server', [...first, ...(first.length > 0 ? settings.slice(0, 6) : settings), ...flags], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    process.once('exit', kill);
    let log = '';
    return new Promise((resolve, reject) => {
      server.stdout.on('data', (text) => {
        log += text;
        if (log.includes(ready)) resolve();
      });
      server.once('error', reject).once('exit', () => reject(new Error(`Redis did not start:\n${log}`)));
    });
  }

  async function stop() {
    process.off('exit', kill);
    if (server.exitCode === null && server.signalCode === null) await Promise.all([once(server, 'exit'), kill()]);
  }

  await start();
  return { url: `redis://127.0.0.1:${port}`, port, start, stop, signal: (name) => server.kill(name) };
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return String(port);
}
