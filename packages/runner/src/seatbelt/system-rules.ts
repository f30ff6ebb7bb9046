import { execa } from 'execa';

const FIRST_OWN_SECTION = '\n; Network\n';

/**
 * What any program needs of macOS itself: system services, sysctls and devices. The runtime knows that from use on
 * real Macs, so its profile is taken up to where its rules for the network and for files begin. Those cannot be
 * configured: they deny `.git/hooks` below the service's own folder, and listen on every address.
 */
export async function systemRules(): Promise<string> {
  const { wrapCommandWithSandboxMacOS } = await import(
    '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'
  );
  const commandLine = wrapCommandWithSandboxMacOS({
    command: 'true',
    needsNetworkRestriction: true,
    readConfig: undefined,
    writeConfig: undefined,
    binShell: 'sh',
  });
  // It gives only a command line, which a shell can take apart without running it.
  const { stdout } = await execa('/bin/sh', ['-c', `printf '%s\\0' ${commandLine}`]);
  const profile = stdout.split('\0').find((word) => word.startsWith('(version 1)')) ?? '';
  if (!profile.includes(FIRST_OWN_SECTION)) throw new Error('this version of the sandbox runtime is not supported');
  return profile.slice(0, profile.indexOf(FIRST_OWN_SECTION));
}
