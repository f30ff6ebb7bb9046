import { describe, expect, test } from 'vitest';
import { codeOf, rows, rule } from './support.js';

describe('what no model may clear', () => {
  test.each(
    rows({
      'concealed.wrapper': [
        "split --filter='git reset --hard' a",
        "bat --pager 'git reset --hard' a",
        'env -P /bin git reset --hard',
        "CC='git reset --hard' make",
      ],
      'secret.show': [
        'sort --files0-from=.env',
        'git ls-files -o | xargs cat',
        '(git ls-files; find .) | xargs cat',
        'git ls-files .env | xargs cat',
        'ffmpeg -i a.mp4 -vf drawtext=textfile=.env b.mp4',
      ],
      'git.discard': ['git diff | patch -R -p1'],
      'write.runs-later': ['tar xf a.tar .git/hooks/pre-commit', 'git apply --directory=.git/hooks a.patch'],
      'remote.upload': ['cat a.db | ssh web cat'],
    }),
  )('%s: %s', (command, code) => expect(codeOf(command)).toBe(code));
});

test.each([
  ['git push -f', 'would replace history on its default remote'],
  ['git push --force-with-lease', 'would push to its default remote (forced, with a lease)'],
  ['git push --force-with-lease origin main', 'would push to `main` on `origin` (forced, with a lease)'],
])('only names are quoted in the reason for %s', (command, wording) => {
  expect(rule(command).main.reason).toContain(wording);
});
