// A sign-in is the approver's token, encrypted. The ciphertext goes in an HttpOnly cookie, and the page keeps the key
// and sends it in a header. Browsers give cookies to every port of a host, an agent's dev server included, so the cookie
// alone must be worthless; that also defeats forged requests. The store knows only which sign-ins are open.
import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import type { Gate } from '@shellgate/gate';
import { attempt } from '@shellgate/protocol/plain';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import * as z from 'zod';

/** Without a token, it may only look. */
const SignIn = z.object({ id: z.string(), token: z.string().optional() });
type SignIn = z.infer<typeof SignIn>;

const KEY_HEADER = 'x-csrf-token';
const LIFETIME_SECONDS = 12 * 60 * 60;
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;
/** Each key encrypts one message, so the nonce need not vary. */
const NONCE = Buffer.alloc(12);

/** Replaces the browser's sign-in: sets the cookie, and returns the key for the page to keep. */
export async function signIn(gate: Gate, c: Context, token?: string): Promise<string> {
  await signOut(gate, c);
  const id = await gate.signIns.open(kindOf(token), LIFETIME_SECONDS * 1000);
  const bytes = randomBytes(32);
  const cipher = createCipheriv(CIPHER, bytes, NONCE);
  const sealed = Buffer.concat([cipher.update(JSON.stringify({ id, token })), cipher.final(), cipher.getAuthTag()]);
  const key = bytes.toString('base64url');
  setCookie(c, cookieName(key), sealed.toString('base64url'), {
    httpOnly: true,
    sameSite: 'Strict',
    secure: c.req.header('origin')?.startsWith('https:'),
    maxAge: LIFETIME_SECONDS,
  });
  return key;
}

export async function signOut(gate: Gate, c: Context): Promise<void> {
  const key = c.req.header(KEY_HEADER);
  const claimed = claimOf(c);
  if (!key || !claimed) return;
  await gate.signIns.close(claimed.id);
  deleteCookie(c, cookieName(key));
}

export async function signInOf(gate: Gate, c: Context): Promise<SignIn | undefined> {
  const claimed = claimOf(c);
  return claimed && (await gate.signIns.find(claimed.id)) === kindOf(claimed.token) ? claimed : undefined;
}

/** The browser holds the key and so can write any claim. Only the store makes one count. */
function claimOf(c: Context): SignIn | undefined {
  const key = c.req.header(KEY_HEADER);
  const cookie = key && getCookie(c, cookieName(key));
  if (!key || !cookie) return undefined;
  return attempt(() => {
    const sealed = Buffer.from(cookie, 'base64url');
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64url'), NONCE, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const claim = Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]);
    return SignIn.parse(JSON.parse(claim.toString()));
  });
}

function kindOf(token: string | undefined): 'token' | 'viewer' {
  return token === undefined ? 'viewer' : 'token';
}

/** Differs between two gates on one host, and is the same on every replica whatever a proxy does to the address. */
function cookieName(key: string): string {
  return `shellgate-${hash('sha256', key).slice(0, 12)}`;
}
