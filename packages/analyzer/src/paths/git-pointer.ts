const PREFIX = 'gitdir: ';

/** The folder that a worktree's or a submodule's `.git` file names. Like git, it drops only the final line ends. */
export function gitPointerTarget(text: string): string | undefined {
  if (!text.startsWith(PREFIX)) return undefined;
  return text.slice(PREFIX.length).replace(/(?<![\r\n])[\r\n]+$/, '') || undefined;
}
