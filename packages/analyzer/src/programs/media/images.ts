import {
  always,
  type Claims,
  code,
  globText,
  inert,
  many,
  type Options,
  optional,
  passes,
  path,
  pathOrStdin,
  program,
  read,
  subcommand,
  TOKEN,
  text,
  unknown,
  valued,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';

/** Images that are drawn from their name, and outputs that are thrown away or printed. */
const NO_FILE = /^([()-]|(xc|canvas|gradient|plasma):[^@]*|(null|rose|logo):|(info|txt|png|histogram:info):-?)$/;
const PLAIN_FORMAT = /^(png\d*|jpe?g|gif|bmp|tiff?|webp|p[bgp]m|rgba?|gray):/i;

/** Any other `format:` prefix, `@list` or `|command` can fetch, delete or run something. */
function image(word: Word, claim: (path: Word) => Claims): Claims {
  if (NO_FILE.test(word.text)) return undefined;
  if (word.text.startsWith('|')) return [unknown('operand', word), code('sh', withText(word, word.text.slice(1)))];
  const path = word.text.replace(PLAIN_FORMAT, '').replace(/\[[\dx+,-]+\]$/, '');
  if (!/^(@|[\w-]+:)|\.(msl|mvg)$/i.test(path)) return claim(withText(word, globText(path).replace(/%\d*d/g, TOKEN)));
  return [unknown('operand', word), passes([withText(word, path.replace(/^\w+:/, ''))])];
}

/** Text that starts with `@` is taken from a file. */
const caption = valued((word) => word.text.startsWith('@') && read(withText(word, word.text.slice(1))));

const OPERATORS = {
  [`+append +dither +repage -append -auto-level -auto-orient -coalesce -composite -despeckle -equalize -flatten -flip -flop
  -monochrome -negate -normalize -ping -quiet -strip -trim -verbose -version`]: inert,
  [`-alpha -background -blur -border -bordercolor -brightness-contrast -channel -colors -colorspace -compose -compress
  -contrast-stretch -crop -delay -density -depth -deskew -edge -extent -fill -filter -fuzz -gamma -geometry -gravity
  -interlace -layers -level -loop -metric -modulate -opaque -pointsize -quality -resize -rotate -sample -scale -sharpen
  -shave -size -stroke -strokewidth -threshold -thumbnail -tile -transparent -type -units -unsharp`]: text,
  '-format -label': caption,
  '-write': valued((word) => image(word, write)),
  '-annotate': { ...caption, takes: 'two-values' },
} satisfies Options;

const inspects = subcommand({ options: OPERATORS, operands: { images: many(valued((word) => image(word, read))) } });
const converts = subcommand({
  options: OPERATORS,
  operands: { images: many() },
  effects: ({ images }) => images.map((word, index) => image(word, index === images.length - 1 ? write : read)),
});

const rewrites = subcommand({
  options: { ...OPERATORS, '-format': valued((format) => unknown('option', `-format ${format.text}`)) },
  operands: { images: many(valued((word) => image(word, write))) },
});

export const mogrify = program('mogrify', {
  ...rewrites,
  syntax: 'words',
  examples: { 'mogrify -strip a.png': [write('a.png')] },
});

export const identify = program('identify', {
  ...inspects,
  syntax: 'words',
  examples: { "identify -format '%wx%h' a.png": [read('a.png')] },
});

export const convert = program('convert magick montage', {
  ...converts,
  syntax: 'words',
  subcommands: {
    identify: inspects,
    'convert montage compare composite': converts,
    'animate conjure display import stream': always(unknown('subcommand', 'that opens a window or runs a script')),
    mogrify: rewrites,
  },
  examples: {
    'convert a.png -resize 50% +repage png32:b.png': [read('a.png'), write('b.png')],
    'magick -size 8x8 xc:red a.png': [write('a.png')],
    'convert label:@.env a.png': [unknown('operand', 'label:@.env'), read('.env'), write('a.png')],
  },
});

export const tesseract = program('tesseract', {
  options: { '--list-langs': inert, '-l --dpi --oem --psm': text },
  operands: { input: optional(pathOrStdin('read')), base: optional() },
  effects: ({ base }) => base && !/^(-|stdout)$/.test(base.text) && write(withText(base, `${base.text}.txt`)),
  examples: { 'tesseract a.png stdout --psm 6': [read('a.png')], 'tesseract a.png b': [read('a.png'), write('b.txt')] },
});

export const graphviz = program('dot neato fdp sfdp circo twopi', {
  options: { '-q -v -V': inert, '-E -G -K -N -T': text, '-o': path('write') },
  operands: { graphs: many(path('read')) },
  examples: { 'dot -Tpng a.dot -o a.png': [read('a.dot'), write('a.png')] },
});
