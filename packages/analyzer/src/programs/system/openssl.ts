import {
  actsWithAnyOptions,
  changeSystem,
  decodes,
  flag,
  harmless,
  hostClaim,
  inert,
  inspect,
  many,
  means,
  network,
  path,
  pathOrStdin,
  prints,
  program,
  read,
  reports,
  subcommand,
  TERMINAL,
  TOKEN,
  use,
  valued,
  values,
  WORDS,
  withText,
} from '../../spec/index.ts';

const FILES = {
  ...harmless('-noout -text', '-inform -outform'),
  '-out': pathOrStdin('write'),
  '-passin -passout -pass': valued((word) => word.text.startsWith('file:') && use(withText(word, word.text.slice(5)))),
};

const DIGESTS = harmless('-md5 -sha1 -sha224 -sha256 -sha384 -sha512');

const certificate = subcommand({
  options: {
    ...FILES,
    ...DIGESTS,
    ...harmless(
      `-batch -CAcreateserial -dates -email -enddate -fingerprint -hash -issuer -modulus -new -nodes -noenc -pubkey
      -purpose -req -serial -startdate -subject -subject_hash -verify -x509`,
      '-addext -checkend -checkhost -days -ext -extensions -nameopt -newkey -pkeyopt -set_serial -subj',
    ),
    // Only the certificate in a file is printed, never a key beside it.
    '-in -CA': pathOrStdin('inspect'),
    '-key -signkey -CAkey': path('use'),
    '-keyout': path('write'),
  },
});

const key = subcommand({
  options: {
    ...FILES,
    ...harmless('-check -export -info -modulus -nocerts -nocrypt -nodes -pubin -topk8', '-name'),
    '-in -inkey': values('inputs'),
    '-pubout -nokeys': flag('isPublic'),
    '-text': flag('describes'),
  },
  effects: ({ inputs, isPublic, describes }) => inputs.map((file) => (isPublic && !describes ? use(file) : read(file))),
});

const cipher = subcommand({
  options: {
    ...FILES,
    ...harmless('-a -A -aes* -base64 -chacha20 -des3 -e -nosalt -pbkdf2 -salt', '-iter -iv -k -K -md'),
    '-in': pathOrStdin('read'),
    '-d': means(decodes()),
  },
});

export const openssl = program('openssl', {
  syntax: 'words',
  subcommands: {
    'version ciphers list help': reports(harmless('-a -d -s -v')),
    rand: subcommand({
      options: { '-base64': inert, '-hex': flag('isHex'), '-out': path('write') },
      operands: WORDS,
      effects: ({ isHex }) => isHex && prints(`${TOKEN}\n`),
    }),
    'dgst md5 sha1 sha256 sha384 sha512': subcommand({
      options: {
        ...DIGESTS,
        ...harmless('-binary -c -hex -r', '-hmac'),
        '-out': path('write'),
        '-sign': path('use'),
        '-verify -signature': path('inspect'),
      },
      operands: { files: many(path('inspect')) },
    }),
    'x509 req crl': certificate,
    verify: subcommand({
      options: { '-verbose': inert, '-CAfile -CApath -untrusted': path('inspect') },
      operands: { files: many(path('inspect')) },
    }),
    'rsa ec pkey pkcs8 pkcs12 asn1parse': key,
    'genrsa genpkey ecparam dhparam': reports({
      ...FILES,
      ...harmless('-aes* -des3 -genkey', '-algorithm -name -pkeyopt'),
    }),
    'enc base64 aes-128-cbc aes-256-cbc des3': cipher,
    s_client: subcommand({
      options: {
        ...harmless('-brief -ign_eof -quiet -showcerts -status -tls1_2 -tls1_3', '-alpn -servername -starttls -verify'),
        '-CAfile -cert': path('inspect'),
        '-key': path('use'),
        '-connect': values('addresses'),
      },
      operands: WORDS,
      effects: ({ addresses, words }, { stdin }) => {
        const sendsNothing = stdin === TERMINAL || stdin.file === '/dev/null' || /^Q?\s*$/.test(stdin.text);
        return [...addresses, ...words].map((address) => hostClaim(address, sendsNothing ? 'read' : 'send'));
      },
    }),
    s_server: actsWithAnyOptions(() => [network('*', 'listen'), changeSystem('service', 'openssl s_server')]),
  },
  examples: {
    'openssl x509 -in site.pem -noout -dates': [inspect('site.pem')],
    'openssl rsa -in a.key': [read('a.key')],
    'openssl rsa -in a.key -pubout': [use('a.key')],
    'echo | openssl s_client -connect example.com:443': [network('example.com', 'read', 443)],
    'echo a | openssl s_client -connect example.com:443': [network('example.com', 'send', 443)],
  },
});
