import {
  ANY,
  executable,
  flag,
  inert,
  many,
  network,
  path,
  pathOrStdin,
  program,
  read,
  secretText,
  TERMINAL,
  text,
  unknown,
  userAndPassword,
  valued,
  values,
  withText,
  write,
} from '../../spec/index.ts';
import { fileAfter, inFolder, remoteName, request } from './request.ts';

const GET = { method: undefined, hasBody: false };
const urlList = valued((file) => [file.text !== '-' && read(file), network('*', 'read')]);

export const wget = program('wget wget2', {
  options: {
    [`-q --quiet -v --verbose -nv --no-verbose -c --continue -nc --no-clobber -N --timestamping -S
    --server-response -4 -6 --no-check-certificate --show-progress -np --no-parent -nd --no-directories -nH
    --no-host-directories -k --convert-links -E --adjust-extension --retry-connrefused --no-cache --no-cookies
    --no-proxy --https-only --content-on-error -b --background --random-wait -d --debug -V -h --no-config
    --no-netrc --no-hsts --no-dns-cache --ignore-length --save-headers --no-http-keep-alive
    --keep-session-cookies --auth-no-challenge --inet4-only`]: inert,
    '--password --http-password': secretText,
    [`-t --tries -T --timeout --connect-timeout --read-timeout -w --wait --waitretry -U --user-agent --header
    --referer --limit-rate --progress --user --http-user --max-redirect -l --level -A
    --accept -R --reject -D --domains --cut-dirs -Q --quota --secure-protocol --retry-on-http-error
    --dns-timeout --restrict-file-names --prefer-family --compression --report-speed`]: text,
    '--ca-certificate --certificate --private-key --load-cookies': path('use'),
    '-o --output-file -a --append-output --save-cookies': pathOrStdin('write'),
    '-i --input-file': urlList,
    '-e --execute': valued((setting) => {
      const posted = /^\s*(?:post|body)[-_]?file\s*=\s*(.*)/is.exec(setting.text)?.[1];
      if (posted !== undefined) return [read(withText(setting, posted)), network('*', 'send')];
      return !/^robots ?= ?off$/.test(setting.text) && unknown('option', setting);
    }),
    '--spider': flag('onlyChecks'),
    '-r --recursive -m --mirror -p --page-requisites -x --force-directories --content-disposition --trust-server-names':
      flag('serverNames'),
    '--method': values('methods'),
    '--post-data --body-data': values('bodies'),
    '--post-file --body-file': values('bodies', path('read')),
    '-O --output-document': values('outputs', pathOrStdin('write')),
    '-P --directory-prefix': values('folders'),
  },
  operands: { urls: many() },
  effects: ({ urls, methods, bodies, outputs, folders, onlyChecks, serverNames }) =>
    urls.map((url) => [
      request(url, { method: methods.at(-1)?.text, hasBody: bodies.length > 0 }),
      outputs.length === 0 && !onlyChecks && write(inFolder(folders.at(-1), serverNames ? ANY : remoteName(url))),
    ]),
  examples: {
    'wget -qO- localhost:8080': [network('loopback', 'read', 8080)],
    'wget -P vendor https://example.com/a.tgz': [network('example.com', 'read'), write('vendor/a.tgz')],
    'wget -O- --post-file=a.txt example.com': [read('a.txt'), network('example.com', 'send')],
  },
});

export const downloaders = program('aria2c axel', {
  options: {
    '-c --continue -q --quiet -a': inert,
    '-x --max-connection-per-server -s --split -j --max-concurrent-downloads -k -n --header -U --user-agent': text,
    '-i --input-file': urlList,
    '-d --dir': values('folders'),
    '-o --out --output': values('names'),
    '--on-download-complete --on-download-start --on-download-error --on-download-stop': executable,
  },
  operands: { urls: many() },
  effects: ({ urls, folders, names }) =>
    urls.map((url) => [request(url, GET), write(inFolder(folders.at(-1), names.at(-1)?.text ?? remoteName(url)))]),
  examples: { 'aria2c -x4 -d data https://example.com/a.zip': [network('example.com', 'read'), write('data/a.zip')] },
});

const METHOD = /^(get|head|options|post|put|patch|delete|[A-Z]+)$/;
/** `Header:value` and `name==value` are no part of the body. */
const OUTSIDE_BODY = /^[^=:@]+(==|:(?!=)|;$)/;

export const httpie = program('http https xh xhs', {
  options: {
    [`-j --json -f --form --multipart -h --headers -b --body -v --verbose -q --quiet -F --follow -S --stream --check-status
    --offline`]: inert,
    '-p --print --pretty -s --style -A --auth-type --timeout --verify --max-redirects': text,
    '-a --auth': userAndPassword,
    '--cert --cert-key': path('use'),
    '-o --output': values('outputs', path('write')),
    '-d --download': flag('downloads'),
    '-I --ignore-stdin': flag('ignoresStdin'),
    '--raw': values('bodies'),
  },
  operands: { words: many() },
  effects: ({ words, bodies, outputs, downloads, ignoresStdin }, { stdin }) => {
    const method = words.length > 1 && METHOD.test(words[0]?.text ?? '') ? words[0]?.text : undefined;
    const [url, ...items] = method === undefined ? words : words.slice(1);
    if (!url) return undefined;
    const isPiped = !ignoresStdin && stdin !== TERMINAL && stdin.text !== '';
    const hasBody = isPiped || bodies.length > 0 || items.some(({ text }) => !OUTSIDE_BODY.test(text));
    return [
      items.map((item) => fileAfter(/^[^=:@]*(:=|==|=|:)?@/).claims?.(item)),
      request(withText(url, url.text.replace(/^:(?=\d)/, 'localhost:').replace(/^:(?=\/|$)/, 'localhost')), {
        method,
        hasBody,
      }),
      downloads && outputs.length === 0 && write(ANY),
    ];
  },
  examples: {
    'http :3000/users page==2': [network('loopback', 'read', 3000)],
    'http example.com note=@a.txt': [read('a.txt'), network('example.com', 'send')],
  },
});
