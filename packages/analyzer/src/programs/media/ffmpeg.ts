import {
  type Claims,
  hasUnknown,
  hostClaim,
  inert,
  many,
  network,
  optional,
  passes,
  program,
  read,
  setOf,
  TOKEN,
  text,
  toWord,
  unknown,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';

/** Filters and generators that open no file, library or socket. */
const CLOSED_FILTERS =
  setOf(`adelay afade aformat amerge amix anull anullsrc apad aresample aselect asetpts asplit atempo
  atrim blackdetect boxblur color concat crop cropdetect drawbox edgedetect eq fade format fps gblur hflip highpass hstack
  hue loudnorm lowpass mpdecimate negate null overlay pad palettegen paletteuse pan reverse rotate scale select setdar
  setpts setsar showinfo showspectrumpic showwavespic silencedetect silenceremove sine smptebars split testsrc testsrc2
  thumbnail tile transpose trim unsharp vflip volume volumedetect vstack xfade yadif`);
const PLAIN_FORMATS = setOf(
  'avi f32le flac gif image2 image2pipe matroska mov mp3 mp4 null ogg rawvideo s16le wav webm',
);
const STANDARD_STREAM = /^(-|pipe:\d?)$/;
const FRAME_NUMBER = /%\d*d/g;

function isClosedGraph({ text }: Word): boolean {
  // Quotes and escapes may hide a separator from this split. One split too many only makes a name unknown.
  const filters = text.replace(/\[[\w:]+\]/g, '').split(/(?<!\\)[,;]/);
  const isFilter = (filter: string): boolean => CLOSED_FILTERS.has(filter.trim().split('=', 1)[0] ?? '');
  return !hasUnknown(text) && !text.includes('\\\\') && filters.every(isFilter);
}

/** Any part of it may name a file. */
function unclear(word: Word): Claims {
  return [unknown('operand', word), passes(word.text.split(/[:|=,;']/).map(toWord))];
}

function source(word: Word): Claims {
  if (STANDARD_STREAM.test(word.text)) return undefined;
  if (/^https?:\/\//.test(word.text)) return hostClaim(word, 'read');
  if (/^[\w,+-]+:/.test(word.text)) return unclear(word);
  return read(withText(word, word.text.replace(FRAME_NUMBER, TOKEN)));
}

function destination(word: Word): Claims {
  if (STANDARD_STREAM.test(word.text)) return undefined;
  if (word.text.includes('://')) return hostClaim(word, 'send');
  if (/^[\w,+-]+:/.test(word.text)) return unknown('operand', word);
  return write(withText(word, word.text.replace(FRAME_NUMBER, TOKEN)));
}

export const ffmpeg = program('ffmpeg', {
  syntax: 'words',
  options: {
    '-an -codecs -dn -encoders -filters -formats -hide_banner -n -nostats -nostdin -shortest -sn -stats -version -vn -y':
      inert,
    [`-ab -ac -acodec -ar -aspect -b:a -b:v -bsf:a -bsf:v -bufsize -c -c:a -c:s -c:v -codec -codec:a -codec:v -crf -fps_mode -framerate
    -frames:v -g -level -loglevel -loop -map -map_metadata -maxrate -metadata -movflags -pix_fmt -preset -profile:v -q:a
    -q:v -qscale:v -r -s -sample_fmt -ss -sseof -start_number -stream_loop -t -threads -to -tune -update -v -vcodec
    -vframes -video_size -vsync`]: text,
    '-af -filter:a -filter:v -filter_complex -lavfi -vf': valued((graph) => !isClosedGraph(graph) && unclear(graph)),
    '-f': values('formats'),
    '-i': values('inputs'),
  },
  operands: { outputs: many(valued(destination)) },
  effects: ({ formats, inputs }) => {
    const generates = formats.some(({ text }) => text === 'lavfi');
    const input = (word: Word): Claims => {
      if (!generates) return source(word);
      // `-f` holds for one input only, so this one may be a file after all.
      return !isClosedGraph(word) && unclear(word);
    };
    return [
      formats.map((format) => format.text !== 'lavfi' && !PLAIN_FORMATS.has(format.text) && unknown('operand', format)),
      inputs.map(input),
    ];
  },
  examples: {
    'ffmpeg -y -i a.mp4 -vf fps=1,scale=640:-1 f%03d.png': [read('a.mp4'), write(`f${TOKEN}.png`)],
    'ffmpeg -f lavfi -i testsrc=duration=1 a.mp4': [write('a.mp4')],
    'ffmpeg -i a.mp4 -vf movie=b -f null -': [read('a.mp4'), unknown('operand', 'movie=b')],
    'ffmpeg -i a.mp4 rtmp://example.com/live': [read('a.mp4'), network('example.com', 'send')],
  },
});

export const ffprobe = program('ffprobe', {
  syntax: 'words',
  options: {
    [`-count_frames -count_packets -hide_banner -pretty -show_chapters -show_error -show_format -show_frames -show_packets
    -show_streams -version`]: inert,
    '-loglevel -of -output_format -print_format -read_intervals -select_streams -show_entries -v': text,
    '-i': valued(source),
    '-o': valued(destination),
  },
  operands: { input: optional(valued(source)) },
  examples: { 'ffprobe -v error -show_format a.mp4': [read('a.mp4')] },
});
