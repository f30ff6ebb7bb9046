// `npm start`: the service, with a workspace to play in.

// npm passes SIGTERM to its shell but not to us, so stop when that shell is gone.
const parent = process.ppid;
const watcher = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(watcher);
  process.kill(process.pid, 'SIGTERM');
}, 200).unref();
process.argv.splice(2, 0, 'serve', '--playground');
await import('../dist/shellgate.js');
