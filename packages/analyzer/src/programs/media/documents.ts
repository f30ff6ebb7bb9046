import {
  exec,
  hostClaim,
  inert,
  many,
  one,
  optional,
  path,
  pathOrStdin,
  program,
  read,
  runProject,
  script,
  TOKEN,
  text,
  tree,
  valued,
  values,
  withText,
  write,
} from '../../spec/index.ts';

const PAGES = { '-q': inert, '-f -l -opw -upw': text };

export const pdfToText = program('pdftotext', {
  syntax: 'words',
  options: { ...PAGES, '-layout -nopgbrk -raw': inert, '-enc -eol -r -x -y -H -W': text },
  operands: { input: one(pathOrStdin('read')), output: optional() },
  effects: ({ input, output = withText(input, input.text.replace(/(\.pdf)?$/i, '.txt')) }) =>
    output.text !== '-' && write(output),
  examples: { 'pdftotext a.pdf': [read('a.pdf'), write('a.txt')], 'pdftotext a.pdf -': [read('a.pdf')] },
});

export const pdfFacts = program('pdfinfo pdffonts', {
  syntax: 'words',
  options: { ...PAGES, '-box -isodates -meta': inert },
  operands: { input: one(pathOrStdin('read')) },
  examples: { 'pdfinfo a.pdf': [read('a.pdf')] },
});

export const pdfToImages = program('pdftoppm pdfimages', {
  syntax: 'words',
  options: {
    ...PAGES,
    '-all -gray -j -jpeg -list -mono -png -singlefile -tiff': inert,
    '-r -scale-to -x -y -H -W': text,
  },
  operands: { input: one(pathOrStdin('read')), prefix: optional() },
  effects: ({ prefix }) => prefix && write(withText(prefix, `${prefix.text}-${TOKEN}`)),
  examples: { 'pdftoppm -png -r 100 a.pdf page': [read('a.pdf'), write(`page-${TOKEN}`)] },
});

/** A format named by a path is a Lua script. */
const format = valued((name) => !/^[\w+-]+$/.test(name.text) && script('other', name));

export const pandoc = program('pandoc', {
  options: {
    '-N -s --citeproc --list-input-formats --list-output-formats --number-sections --quiet --standalone --toc': inert,
    '-c -M -V --columns --css --metadata --shift-heading-level-by --toc-depth --variable --wrap': text,
    '-f -r -t -w --from --read --to --write': format,
    '-A -B -H --bibliography --csl --include-in-header --metadata-file --reference-doc --template': path('read'),
    '-F -L --filter --lua-filter': valued((filter) => script('other', filter)),
    '--pdf-engine': valued((engine) => !/^(pdf|xe|lua)latex$/.test(engine.text) && exec([engine])),
    '--extract-media': tree('write'),
    '-o --output': values('outputs', pathOrStdin('write')),
  },
  operands: {
    inputs: many(
      valued((word) => (word.text.includes('://') ? hostClaim(word, 'read') : word.text !== '-' && read(word))),
    ),
  },
  // TeX runs whatever the document holds.
  effects: ({ outputs }) => outputs.some(({ text }) => /\.pdf$/i.test(text)) && runProject('pandoc'),
  examples: {
    'pandoc -s a.md -t html5 -o a.html': [read('a.md'), write('a.html')],
    'pandoc a.md -o a.pdf': [read('a.md'), write('a.pdf'), runProject('pandoc')],
  },
});
