import { unescape as decode } from 'node:querystring';
import {
  ANY,
  type ArgumentType,
  type Claims,
  changeData,
  changeRemote,
  hostClaim,
  hostOf,
  outsideText,
  read,
  valued,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';

/** What a client asks of each of its URLs. */
export interface ClientRequest {
  readonly method: string | undefined;
  readonly hasBody: boolean;
}

const READING_METHOD = /^(GET|HEAD|OPTIONS)$/i;
/** Any other protocol, such as gopher or dict, can carry a command to whatever listens. */
const FETCHING_SCHEME = /^(https?|ftps?|sftp|wss?)$/;

/** Many servers take the method from this header. */
export const OVERRIDES_METHOD = /^x-(http-)?method(-override)?:/i;

export function accessOf({ method = 'GET', hasBody }: ClientRequest): 'read' | 'send' {
  return hasBody || !READING_METHOD.test(method) ? 'send' : 'read';
}

export function request(url: Word, asked: ClientRequest): Claims {
  const scheme = /^([a-z][\w+.-]*):\//i.exec(url.text)?.[1]?.toLowerCase() ?? 'http';
  if (scheme === 'file') return localFile(url, asked);
  const reaches = hostClaim(url, FETCHING_SCHEME.test(scheme) ? accessOf(asked) : 'send');
  if (asked.method?.toUpperCase() !== 'DELETE') return reaches;
  return [hostOf(url).host === 'loopback' ? changeData('drop', url) : changeRemote('delete', url), reaches];
}

function localFile(url: Word, { hasBody }: ClientRequest): Claims {
  const written = url.text.replace(/^file:(\/\/[^/]*)?/i, '').replace(/[?#].*/s, '');
  // Braces and brackets are curl's own patterns.
  const path = withText(url, (written.includes('%') ? outsideText(decode(written)) : written).replace(/[{[].*/s, ANY));
  return hasBody ? write(path) : read(path);
}

/** The name that a download is saved under. */
export function remoteName(url: Word): string {
  const path = url.text.replace(/^\w+:\/\//, '').replace(/[?#].*/s, '');
  return (path.includes('/') && path.slice(path.lastIndexOf('/') + 1)) || 'index.html';
}

export function inFolder(folder: Word | undefined, name: string): string {
  return folder ? `${folder.text}/${name}` : name;
}

/** The file after an `@` that `prefix` leads up to. */
export function fileAfter(prefix: RegExp): ArgumentType {
  return valued((word) => {
    const file = prefix.test(word.text)
      ? word.text
          .replace(prefix, '')
          .replace(/;.*/s, '')
          .replace(/^"(.*)"$/, '$1')
      : '-';
    return file !== '-' && read(withText(word, file));
  });
}
