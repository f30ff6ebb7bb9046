import type { Os, Platform, Settings, Shell } from '@shellgate/protocol';

export function detectPlatform({ os = hostOs(), shell = defaultShell(os) }: Settings['platform']): Platform {
  return { os, shell };
}

export function hostOs(): Os {
  return process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
}

export function defaultShell(os: Os): Shell {
  return ({ linux: 'bash', darwin: 'zsh', win32: 'powershell' } as const)[os];
}
