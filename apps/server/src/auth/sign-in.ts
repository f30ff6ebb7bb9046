// A sign-in is the approver's token, encrypted. The ciphertext goes in an HttpOnly cookie, and the page keeps the key
// and sends it in a header. Browsers give cookies to every port of a host, an agent's dev server included, so the cookie
// alone must be worthless; that also defeats forged requests. Nothing is stored, so any replica accepts a sign-in.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';

const KEY_HEADER = 'x-csrf-token';
const LIFETIME_SECONDS = 12 * 60 * 60;
const CIPHER = 'aes-256-gcm';
const TAG_BYTES = 16;
/** Each key encrypts one message, so the nonce need not vary. */
const NONCE = Buffer.alloc(12);

/** Sets the cookie, and returns the key for the page to keep. */
export function signIn(c: Context, token: string): string {
  const key = randomBytes(32);
  const cipher = createCipheriv(CIPHER, key, NONCE);
  const claim = JSON.stringify({ token, expiresAt: Date.now() + LIFETIME_SECONDS * 1000 });
  const sealed = Buffer.concat([cipher.update(claim), cipher.final(), cipher.getAuthTag()]);
  setCookie(c, cookieName(c), sealed.toString('base64url'), {
    httpOnly: true,
    sameSite: 'Strict',
    secure: c.req.header('origin')?.startsWith('https:'),
    maxAge: LIFETIME_SECONDS,
  });
  return key.toString('base64url');
}

export function signOut(c: Context): void {
  deleteCookie(c, cookieName(c));
}

export function signedInToken(c: Context): string | undefined {
  const key = c.req.header(KEY_HEADER);
  const cookie = getCookie(c, cookieName(c));
  if (!key || !cookie) return undefined;
  try {
    const sealed = Buffer.from(cookie, 'base64url');
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'base64url'), NONCE, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const claim = Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]);
    const { token, expiresAt } = JSON.parse(claim.toString());
    return typeof token === 'string' && expiresAt > Date.now() ? token : undefined;
  } catch {
    return undefined;
  }
}

/** Two gates on one host must not overwrite each other's cookie. */
function cookieName(c: Context): string {
  return `shellgate${new URL(c.req.url).port}`;
}
