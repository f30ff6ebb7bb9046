import {
  type Call,
  type Claims,
  directory,
  discard,
  flag,
  hasUnknown,
  inert,
  optional,
  path,
  pathOrStdin,
  program,
  read,
  text,
  values,
  type Word,
  write,
} from '../../spec/index.ts';

const PATCHED_FILE = /^(?:\+\+\+|---) (?:[ab]\/)?([^\t\n]+)|^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/** The files that a patch names, where its text is known. Otherwise anything below the folder may change. */
function patchWrites(patch: string | undefined): Claims {
  const names = [...(patch ?? '').matchAll(PATCHED_FILE)].map((match) => (match[1] ?? match[2] ?? '').trim());
  return names.length > 0 ? names.map((name) => write(name)) : write('.', { recursive: true });
}

/** `git diff | patch -R` and `git diff -R | patch` take the edits back and keep no copy of them. */
export function takesEditsBack(patch: Word | undefined, reverses: boolean, call: Call): Claims {
  const { file, text, taint } = patch && patch.text !== '-' ? call.contentOf(patch) : call.stdin;
  const goesBack = reverses || taint?.committed !== undefined;
  return goesBack && file === undefined && hasUnknown(text) && discard('edits');
}

export const patch = program('patch', {
  options: {
    '-b -c -E -f -l -N -s -t -u --backup --batch --binary --force --forward --ignore-whitespace --merge --no-backup-if-mismatch --quiet --silent --verbose':
      inert,
    '-F -p --fuzz --strip -V -z --reject-format --suffix': text,
    '-d --directory': directory,
    '-i --input': values('input', path('read')),
    '-o -r --output --reject-file': pathOrStdin('write'),
    '-R --reverse': flag('reverses'),
    '-C --check --dry-run': flag('dryRun'),
  },
  operands: { file: optional(), patchFile: optional(path('read')) },
  effects: ({ file, input, reverses, dryRun }, call) => {
    if (dryRun) return undefined;
    if (file) return write(file);
    const source = input[0] ?? call.stdin.file;
    return [
      takesEditsBack(input[0], reverses, call),
      patchWrites(source === undefined ? call.stdin.text : call.readText(source)),
    ];
  },
  examples: {
    'patch -p1 < fix.diff': [read('fix.diff'), write('.', { recursive: true })],
    'patch -p1 <<EOF\n+++ b/.git/hooks/x\nEOF': [write('.git/hooks/x')],
    'patch --dry-run -i fix.diff': [read('fix.diff')],
  },
});

export const applyPatch = program('apply_patch applypatch', {
  operands: { patch: optional() },
  effects: ({ patch }, call) => patchWrites((patch ?? call.stdin).text),
  examples: { "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: src/a.ts\nEOF": [write('src/a.ts')] },
});
