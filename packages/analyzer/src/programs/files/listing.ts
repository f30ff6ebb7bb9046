import {
  attachedText,
  type Claims,
  DEEP,
  flag,
  hasWildcard,
  inert,
  inspect,
  many,
  path,
  pathOrStdin,
  printsPaths,
  program,
  read,
  STAR,
  text,
  valued,
  type Word,
  write,
} from '../../spec/index.ts';

/** Looks at the named paths, or at the current folder. */
function inspecting({ paths }: { readonly paths: readonly Word[] }, recursive = false): Claims {
  return (paths.length > 0 ? paths : ['.']).map((path) => inspect(path, { recursive }));
}

export const ls = program('ls gls dir vdir eza exa lsd', {
  harmlessOptions: true,
  options: {
    [`-1 -c -r -S -t -u -U -v -X --group-directories-first --reverse --author --ignore-backups --literal
    --no-group`]: inert,
    '-a -A -f --all --almost-all': flag('hidden'),
    '-d --directory': flag('itself'),
    [`-@ -b -B -C -e -F -g -G -h -H -i -k -l -L -m -n -N -o -O -p -P -q -Q -R -s -T -x -Z --dereference
    --full-time --git --human-readable --icons --inode --long --numeric-uid-gid --recursive --si --size --tree
    --context --escape --file-type --kibibytes --quote-name`]: flag('describes'),
    '--color --hyperlink': attachedText,
    '--classify': flag('describes'),
    [`-I -w --block-size --format --hide --ignore --level --sort --time --time-style --indicator-style
    --quoting-style --tabsize --width`]: text,
  },
  operands: { paths: many() },
  effects: ({ paths, hidden, itself, describes }) => {
    const entries = hidden ? DEEP : STAR;
    const printed = (path: Word): string[] =>
      itself || /\.\w+$/.test(path.text) ? [path.text] : hasWildcard(path.text) ? [path.text, entries] : [entries];
    return [inspecting({ paths }), !describes && printsPaths(paths.length > 0 ? paths.flatMap(printed) : [entries])];
  },
  examples: {
    'ls -la': [inspect('.')],
    'ls src/*.ts | xargs cat': [inspect(`src/${STAR}.ts`), read(`src/${STAR}.ts`)],
  },
});

export const treeListing = program('tree', {
  options: {
    [`-a -C -d -D -f -F -g -h -i -J -l -n -p -r -s -t -u -v -x --dirsfirst --du --gitignore --matchdirs --noreport
    --prune -A -c -N -q -Q -S -U -X --filesfirst --ignore-case --info --inodes --si`]: inert,
    '-I -L -P --charset --filelimit --sort --timefmt': text,
    '-o': path('write'),
  },
  operands: { paths: many() },
  effects: (args) => inspecting(args, true),
  examples: { 'tree -L 2 -o out': [inspect('.', { recursive: true }), write('out')] },
});

export const du = program('du gdu', {
  harmlessOptions: true,
  options: {
    [`-0 -a -A -b -c -g -h -H -k -L -m -s -S -x --all --apparent-size --bytes --human-readable --inodes
    --one-file-system --si --summarize --time --total -D -l -P --count-links --dereference --no-dereference
    --null --separate-dirs`]: inert,
    '-B -d -I -t --block-size --exclude --max-depth --threshold --time-style': text,
  },
  operands: { paths: many() },
  effects: (args) => inspecting(args, true),
  examples: { 'du -sh a': [inspect('a', { recursive: true })] },
});

export const lineCounters = program('tokei scc cloc', {
  options: { '-f --by-file --files --hidden': inert, '-e -s -t --exclude --exclude-dir --sort --type': text },
  operands: { paths: many() },
  effects: (args) => inspecting(args, true),
  examples: { 'tokei src': [inspect('src', { recursive: true })] },
});

export const stat = program('stat gstat', {
  harmlessOptions: true,
  options: { '-f -F -l -L -n -q -r -s -t -x --dereference --file-system --terse': inert, '-c --format --printf': text },
  operands: { paths: many(valued((word) => !word.text.includes('%') && inspect(word))) },
  examples: { "stat -c '%s' a": [inspect('a')] },
});

export const fileType = program('file', {
  options: {
    [`-b -h -i -I -k -L -N -s -z --brief --dereference --mime --mime-encoding --mime-type -0 -p -r -Z --extension
  --keep-going --no-dereference --uncompress`]: inert,
    '-e -F --exclude --separator': text,
    '-f --files-from': pathOrStdin('read'),
  },
  operands: { paths: many(pathOrStdin('inspect')) },
  examples: { 'file -b a': [inspect('a')] },
});

export const attributes = program('getfacl lsattr namei', {
  harmlessOptions: true,
  options: { '-a -d -l -m -o -p -R': inert },
  operands: { paths: many(path('inspect')) },
  examples: { 'getfacl a': [inspect('a')] },
});

export const locate = program('locate plocate mlocate', {
  options: { '-b -c -e -i -r --basename --count --existing --ignore-case --regex': inert, '-l -n --limit': text },
  operands: { patterns: many() },
  effects: () => inspect('/', { recursive: true }),
  examples: { 'locate libssl': [inspect('/', { recursive: true })] },
});
