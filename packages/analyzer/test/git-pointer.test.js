import { expect, test } from 'vitest';
import { gitPointerTarget } from '../src/paths/git-pointer.ts';

test.each([
  ['gitdir: ../.git/modules/a\n', '../.git/modules/a'],
  ['gitdir: C:/my work/.git/worktrees/b\r\n', 'C:/my work/.git/worktrees/b'],
  ['gitdir: a\nb\n', 'a\nb'],
  ['gitdir: \n', undefined],
  ['# note\ngitdir: a\n', undefined],
])('a .git file that holds %j names %j', (text, target) => {
  expect(gitPointerTarget(text)).toBe(target);
});
