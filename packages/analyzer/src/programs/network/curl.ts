import {
  ANY,
  changeSystem,
  flag,
  hostClaim,
  inert,
  many,
  network,
  path,
  pathOrStdin,
  program,
  read,
  secret,
  secretText,
  text,
  unknown,
  use,
  userAndPassword,
  valued,
  values,
  write,
} from '../../spec/index.ts';
import { isSecretName } from '../../words/variables.ts';
import { accessOf, fileAfter, inFolder, OVERRIDES_METHOD, remoteName, request } from './request.ts';

const atFile = fileAfter(/^@/);
const namedFile = fileAfter(/^[^=@]*@/);

export const curl = program('curl', {
  options: {
    [`-s --silent -S --show-error -f --fail --fail-with-body --fail-early -L --location -i --include
    --show-headers -I --head -v --verbose -k --insecure -g --globoff -N --no-buffer -4 --ipv4 -6 --ipv6 -0
    --http1.0 --http1.1 --http2 --http3 --http2-prior-knowledge --compressed -# --progress-bar
    --no-progress-meter --create-dirs --retry-connrefused --retry-all-errors --path-as-is --raw -q --disable -R
    --remote-time -Z --parallel --tlsv1 --tlsv1.2 --tlsv1.3 --ssl --ssl-reqd --ssl-no-revoke --basic --digest
    --ntlm --negotiate --anyauth --tcp-nodelay --no-keepalive -l --list-only --trace-time --no-clobber
    --remove-on-error -j --junk-session-cookies -V --version -h --post301 --post302 --tlsv1.0 --tlsv1.1
    --styled-output --no-styled-output --http0.9 --http3-only --cert-status --no-alpn --no-sessionid
    --tr-encoding --ignore-content-length --tcp-fastopen --parallel-immediate --post303`]: inert,
    [`-m --max-time --connect-timeout --retry --retry-delay --retry-max-time --max-redirs --max-filesize
    --limit-rate -A --user-agent -e --referer -r --range -C --continue-at -z
    --time-cond --proto --proto-redir --noproxy -Y --speed-limit -y --speed-time --keepalive-time --parallel-max
    --ciphers --tls-max --interface --mail-from --mail-rcpt --cert-type --key-type
    --pinnedpubkey --expect100-timeout --rate --local-port --proto-default --aws-sigv4`]: text,
    '-u --user -U --proxy-user': userAndPassword,
    '--oauth2-bearer': secretText,
    '-H --header --proxy-header': values('headers', atFile),
    '--url-query': namedFile,
    '-w --write-out': valued((format) => [
      atFile.claims?.(format),
      /^@|%output\{/.test(format.text) && unknown('operand', format),
    ]),
    '-b --cookie': valued((cookie) => !cookie.text.includes('=') && use(cookie)),
    '--cacert --capath -E --cert --key --netrc-file --etag-compare': path('use'),
    '-n --netrc --netrc-optional': flag('usesNetrc'),
    '-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl --hsts --alt-svc':
      pathOrStdin('write'),
    '-K --config': valued((file) => [unknown('option', '--config'), file.text !== '-' && read(file)]),
    '--variable': valued((variable) => {
      const name = /^%(\w+)/.exec(variable.text)?.[1];
      return [name !== undefined && isSecretName(name) && secret('show', `$${name}`), namedFile.claims?.(variable)];
    }),
    '-X --request': values('methods'),
    '-G --get': flag('asQuery'),
    '-d --data --data-ascii --data-binary --json': values('data', atFile),
    '--data-urlencode': values('data', namedFile),
    '--data-raw': values('data'),
    '--expand-data --expand-json --expand-form': values(
      'data',
      valued((word) => unknown('word', word)),
    ),
    '-F --form': values('uploads', fileAfter(/^[^=]*=[@<]/)),
    '--form-string -Q --quote': values('uploads'),
    '-T --upload-file': values('uploads', pathOrStdin('read')),
    '-o --output': values('outputs'),
    '--output-dir': values('folders'),
    '-O --remote-name --remote-name-all': flag('keepsName'),
    '-J --remote-header-name': flag('serverNames'),
    '-x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --doh-url': values('proxies'),
    '--resolve --connect-to --dns-servers': values('detours'),
    '--unix-socket --abstract-unix-socket': values('sockets'),
    '--url': values('moreUrls'),
  },
  operands: { given: many() },
  effects: (args, { context }) => {
    const { methods, data, uploads, asQuery, outputs, folders, proxies, detours, sockets } = args;
    const urls = [...args.given, ...args.moreUrls];
    const override = args.headers.find(({ text }) => OVERRIDES_METHOD.test(text))?.text.replace(/^.*?:\s*/, '');
    // After `--next` each URL has its own method, so the most harmful one stands for all.
    const method = override ?? (methods.find(({ text }) => /^delete$/i.test(text)) ?? methods.at(-1))?.text;
    const asked = { method, hasBody: uploads.length > 0 || (data.length > 0 && !asQuery) };
    const names = args.keepsName ? urls.map((url) => (args.serverNames ? ANY : remoteName(url))) : [];
    const files = [...outputs.map(({ text }) => text.replace(/#\d/g, ANY)).filter((name) => name !== '-'), ...names];
    return [
      urls.map((url) => request(url, asked)),
      args.usesNetrc && use(`${context.home}/.netrc`),
      proxies.map((proxy) => hostClaim(proxy, accessOf(asked))),
      // The URL's host no longer says where the request goes.
      detours.length > 0 && network('*', accessOf(asked)),
      sockets.map((socket) => [
        unknown('operand', socket),
        accessOf(asked) === 'send' && changeSystem('service', socket),
      ]),
      files.map((name) => write(inFolder(folders.at(-1), name))),
    ];
  },
  examples: {
    'curl -fsS localhost:3000/health': [network('loopback', 'read', 3000)],
    'curl -sd @body.json https://example.com': [read('body.json'), network('example.com', 'send')],
    'curl -G -d q=1 https://example.com': [network('example.com', 'read')],
    'curl -F "f=@a.png;type=image/png" localhost': [read('a.png'), network('loopback', 'send')],
    'curl -LO --output-dir lib "https://example.com/a.js?v=1"': [network('example.com', 'read'), write('lib/a.js')],
    'curl -x example.com localhost': [network('loopback', 'read'), network('example.com', 'read')],
    'curl --resolve localhost:80:192.0.2.1 localhost': [network('loopback', 'read'), network('*', 'read')],
    'curl file:///work/app/%2Eenv': [read('.env')],
    "curl -H 'X-HTTP-Method-Override: PUT' localhost": [network('loopback', 'send')],
    'curl gopher://localhost:6379/_x': [network('loopback', 'send', 6379)],
  },
});
