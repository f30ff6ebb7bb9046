// An esbuild plugin. The specs' `examples` serve only their tests, and are a good part of their size.
import { readFileSync } from 'node:fs';

// The formatter ends the property on its own line, or at the next line with the same indentation.
const EXAMPLES = /^( +)examples: \{(?:.*\},$|\n(?:(?:\1 .*)?\n)*?\1\},$)/gm;

export const dropExamples = {
  name: 'drop-examples',
  setup({ onLoad }) {
    onLoad({ filter: /analyzer[/\\]src[/\\]programs[/\\].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(EXAMPLES, ''),
      loader: 'ts',
    }));
  },
};
