import { readFileSync } from 'node:fs';
import { release } from 'node:os';
import { parseEnv } from 'node:util';
import { describedSystem, type Os, type Platform, type Settings, type Shell } from '@shellgate/protocol';
import { attempt } from '@shellgate/protocol/plain';

const FIRST_BUILD_OF_WINDOWS_11 = 22_000;

/** This machine, unless the settings describe another. No process is started. */
export function detectPlatform({ os, shell }: Settings['platform']): Platform {
  const stated = os === undefined ? undefined : describedSystem(os);
  const isHost = !stated || (stated.os === hostOs() && !stated.version && !stated.distribution);
  const system = isHost ? { os: hostOs(), ...hostRelease() } : stated;
  return { ...system, shell: shell ?? defaultShell(system.os) };
}

export function hostOs(): Os {
  return process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
}

/** If not, what is installed here says nothing of the system that a command is meant for. */
export function isSameDistribution(...systems: readonly Pick<Platform, 'distribution'>[]): boolean {
  const [one, other] = systems.map(({ distribution }) => distribution?.split(' ', 1)[0]?.toLowerCase());
  return !one || !other || one === other;
}

export function defaultShell(os: Os): Shell {
  return ({ linux: 'bash', darwin: 'zsh', win32: 'powershell' } as const)[os];
}

function hostRelease(): Pick<Platform, 'version' | 'distribution'> {
  const textOf = (path: string): string | undefined => attempt(() => readFileSync(path, 'utf8'));
  if (hostOs() === 'win32')
    return { version: Number(release().split('.')[2]) >= FIRST_BUILD_OF_WINDOWS_11 ? '11' : '10' };
  if (hostOs() === 'darwin') {
    const list = textOf('/System/Library/CoreServices/SystemVersion.plist') ?? '';
    return { version: /<key>ProductVersion<\/key>\s*<string>([^<]+)/.exec(list)?.[1] };
  }
  const fields: NodeJS.Dict<string> = { ...parseEnv(textOf('/etc/os-release') ?? textOf('/usr/lib/os-release') ?? '') };
  return { distribution: fields.NAME, version: fields.VERSION_ID ?? release() };
}
