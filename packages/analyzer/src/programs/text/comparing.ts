import {
  attachedText,
  type Claims,
  directory,
  flag,
  inert,
  inspect,
  many,
  optional,
  path,
  pathOrStdin,
  program,
  read,
  text,
  values,
  write,
} from '../../spec/index.ts';

export const diff = program('diff colordiff gdiff sdiff', {
  options: {
    [`-NUM -a -b -B -c -d -e -E -i -n -N -p -s -t -T -u -w -y -Z --ignore-all-space --ignore-blank-lines --ignore-case
    --ignore-space-change --ignore-trailing-space --minimal --new-file --no-dereference --normal --report-identical-files
    --side-by-side --strip-trailing-cr --suppress-common-lines --text`]: inert,
    '--color --context --unified': attachedText,
    [`-C -F -I -L -U -W -x --changed-group-format --exclude --ignore-matching-lines --label --new-line-format
    --old-line-format --unchanged-group-format --unchanged-line-format --width`]: text,
    '-q --brief': flag('brief'),
    '-r --recursive': flag('recursive'),
  },
  operands: { files: many() },
  effects: ({ files, brief, recursive }) =>
    files.map((file) => file.text !== '-' && (brief ? inspect : read)(file, { recursive })),
  examples: { 'diff -u a b': [read('a'), read('b')], 'diff -q a b': [inspect('a'), inspect('b')] },
});

const PATCHED_FILE = /^(?:\+\+\+|---) (?:[ab]\/)?([^\t\n]+)|^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm;

/** The files that a patch names, where its text is known. Otherwise anything below the folder may change. */
export function patchWrites(patch: string | undefined): Claims {
  const names = [...(patch ?? '').matchAll(PATCHED_FILE)].map((match) => (match[1] ?? match[2] ?? '').trim());
  return names.length > 0 ? names.map((name) => write(name)) : write('.', { recursive: true });
}

export const patch = program('patch', {
  options: {
    '-b -c -E -f -l -N -R -s -t -u --backup --batch --binary --force --forward --ignore-whitespace --merge --no-backup-if-mismatch --quiet --reverse --silent --verbose':
      inert,
    '-F -p --fuzz --strip': text,
    '-d --directory': directory,
    '-i --input': values('input', path('read')),
    '-o -r --output --reject-file': pathOrStdin('write'),
    '-C --check --dry-run': flag('dryRun'),
  },
  operands: { file: optional(), patchFile: optional(path('read')) },
  effects: ({ file, input, dryRun }, call) => {
    if (dryRun) return undefined;
    if (file) return write(file);
    return patchWrites(
      input[0] ? call.readText(input[0]) : call.stdin.file ? call.readText(call.stdin.file) : call.stdin.text,
    );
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
