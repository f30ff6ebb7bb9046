import {
  attachedText,
  DEEP,
  decodes,
  flag,
  inert,
  many,
  type Options,
  type Program,
  path,
  program,
  read,
  text,
  transfer,
  values,
  withText,
  write,
} from '../../spec/index.ts';

const COMPRESSED = /\.(gz|bz2|xz|zst|lzma)$/;

/** These replace each file with its compressed or expanded form. */
function compressor(names: string, ending: string, options: Options = {}): Program {
  const [name] = names.split(' ');
  return program(names, {
    options: {
      '-NUM -f -n -N -q -v -z --best --compress --fast --force --no-name --quiet --rsyncable --verbose': inert,
      ...options,
      '-d --decompress --uncompress': flag('expands'),
      '-k --keep': flag('keeps'),
      '-c -l -t --list --stdout --test': flag('onlyShows'),
      '-r --recursive': flag('recursive'),
      '-o': values('outputs', path('write')),
    },
    operands: { files: many() },
    effects: ({ files, expands, keeps, onlyShows, recursive, outputs }, { program }) => {
      const decompresses = expands || /un|cat|less/.test(program);
      const named = files.filter(({ text }) => text !== '-');
      if (onlyShows || /cat|less/.test(program) || named.length === 0 || outputs.length > 0)
        return [named.map((file) => read(file, { recursive })), decompresses && outputs.length === 0 && decodes()];
      return named.map((file) => {
        const result = withText(file, decompresses ? file.text.replace(COMPRESSED, '') : file.text + ending);
        if (recursive) return [read(file, { recursive }), write(withText(file, `${file.text}/${DEEP}`))];
        return keeps ? [read(file), write(result)] : transfer('move', file, result, { recursive });
      });
    },
    examples: {
      [`${name} -dc a${ending}`]: [read(`a${ending}`)],
      [`${name} -k a.txt`]: [read('a.txt'), write(`a.txt${ending}`)],
      [`${name} -d a.txt${ending}`]: [transfer('move', `a.txt${ending}`, 'a.txt')],
    },
  });
}

export const gzip = compressor('gzip gunzip pigz unpigz zcat gzcat zless', '.gz', { '-p --processes': text });
export const bzip2 = compressor('bzip2 bunzip2 bzcat bzless', '.bz2', { '-s --small': inert });
export const xz = compressor('xz unxz xzcat xzless', '.xz', { '-e --extreme': inert, '-T --threads': text });
export const zstd = compressor('zstd unzstd zstdcat', '.zst', {
  '--adapt --no-progress --ultra': inert,
  '-T --long --threads': attachedText,
});
