const [command, host, ...rest] = process.argv.slice(2);

// A hook runs before every command of an agent, so it does not wait for the parser of the command line.
if (command === 'hook' && host && !host.startsWith('-') && rest.length === 0) {
  await (await import('@shellgate/hooks/launch')).launchHook(host);
} else {
  await (await import('./program.ts')).runProgram();
}

export {};
