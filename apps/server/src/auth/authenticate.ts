import type { Gate } from '@shellgate/gate';
import { type Caller, GateError } from '@shellgate/protocol';
import type { Context } from 'hono';
import { signInOf } from './sign-in.ts';

/** Who is calling, by a bearer token or by the approval page's sign-in. Every endpoint starts here. */
export async function authenticate(gate: Gate, c: Context): Promise<Caller> {
  const header = c.req.header('authorization');
  const token = (header && /^bearer +(.+)$/i.exec(header)?.[1]) || (await signInOf(gate, c))?.token;
  if (!token) throw new GateError('unauthenticated', 'Send a token in the header `Authorization: Bearer TOKEN`');
  return callerWith(gate, token);
}

export async function callerWith(gate: Gate, token: string): Promise<Caller> {
  const caller = await gate.tokens.authenticate(token);
  if (!caller) throw new GateError('unauthenticated', 'That token is not known, or was revoked');
  return caller;
}
