import type { Context } from '@shellgate/protocol';
import type { Claims } from '../claims.ts';
import { isWithin } from '../paths/path.ts';
import { hostClaim } from '../words/urls.ts';

/** Touching a file on a Windows share signs in to its server, even if only to look. */
export function shareClaims(path: string, { os, workspace }: Context): Claims {
  if (os !== 'win32' || !path.startsWith('\\\\') || (workspace && isWithin(path, workspace))) return undefined;
  return hostClaim(path.slice(2), 'read');
}
