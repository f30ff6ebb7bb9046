#!/usr/bin/env node
// The bin. Installed hook entries name this file, and hosts take only the exit code 2 as a refusal.
import('./shellgate.js').catch((error) => {
  const isHook = process.argv[2] === 'hook';
  console.error(isHook ? `shellgate: the hook failed, so this is refused. ${error}` : error);
  process.exit(isHook ? 2 : 1);
});
