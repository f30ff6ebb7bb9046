import { join } from '../../paths/path.ts';
import {
  attachedText,
  type Claims,
  decodes,
  flag,
  globAsOutput,
  hostClaim,
  inert,
  many,
  path,
  pathOrStdin,
  program,
  read,
  remove,
  text,
  unknown,
  unpack,
  unresolved,
  valued,
  values,
  type Word,
  withText,
  write,
} from '../../spec/index.ts';
import { binaryOverSource } from '../../spec/source-files.ts';
import { extractsTo, revertsEdits, runsShell } from './archives.ts';

const WHOLE = { recursive: true };

export const tar = program('tar gtar bsdtar', {
  options: {
    [`-a -h -j -J -m -o -p -S -v -z -Z --auto-compress --bzip2 --dereference --exclude-vcs
    --exclude-vcs-ignores --gunzip --gzip --no-recursion --no-same-owner --no-same-permissions
    --no-xattrs --numeric-owner --one-file-system --preserve-permissions --totals
    --verbose --wildcards --xz --zstd -i -W --acls --anchored --exclude-backups --exclude-caches
    --exclude-caches-all --hard-dereference --ignore-case --ignore-failed-read --ignore-zeros --keep-newer-files
    --lzip --lzma --lzop --no-acls --no-anchored --no-overwrite-dir --no-wildcards --null --posix --same-owner
    --same-permissions --sparse --touch --verify --xattrs`]: inert,
    '-k --keep-old-files --skip-old-files': flag('keepsOld'),
    '-U --overwrite': flag('overwrites'),
    '--checkpoint': attachedText,
    [`--exclude --format --group --mtime --owner --sort --strip --strip-components --warning -b -N
    --blocking-factor --mode --newer --newer-mtime --pax-option`]: text,
    // BSD's takes no value, so the letters or the word after it mean something else there.
    '-H': valued((format) => !/^(gnu|oldgnu|pax|posix|ustar|v7)$/.test(format.text) && unknown('option', '-H')),
    '-X --exclude-from': path('use'),
    '-c -r -u --append --create --update': flag('packs'),
    '-x --extract --get': flag('extracts'),
    '-t -d --compare --list': flag('lists'),
    '-O --to-stdout': flag('toStdout'),
    '-P --absolute-names': flag('leavesFolder'),
    '--transform --xform': values('renamings'),
    '--recursive-unlink': flag('clearsFolder'),
    '--remove-files': flag('removes'),
    '-f --file': values('archive'),
    '-C --directory': values('folders'),
    '-T --files-from': values('listed', pathOrStdin('read')),
    '-I -F --checkpoint-action --info-script --rsh-command --to-command --use-compress-program': runsShell,
  },
  operands: { words: many() },
  effects: (args, call) => {
    const { letters, names, archives, folders } = withOldForm(args);
    const packs = args.packs || /[cru]/.test(letters);
    const extracts = (args.extracts || letters.includes('x')) && !args.toStdout && !letters.includes('O');
    const members = [
      ...names.flatMap((name) => inFolders(name, folders)),
      ...args.listed.map(() => unresolved('(the listed files)')),
    ];
    const destinations = folders.length > 0 ? folders : ['.'];
    return [
      !/^[acCfhjJkmOopPrtuvxzZ]*$/.test(letters) && unknown('option', letters),
      archives.map((archive) => [
        opens(archive, packs),
        packs && [binaryOverSource(archive), globAsOutput(path('write'), archive)],
      ]),
      packs && members.map((member) => [read(member, WHOLE), args.removes && remove(member, WHOLE)]),
      !packs && !extracts && decodes(),
      extracts && [
        destinations.map((folder) => [
          extractsTo(folder, names, (args.keepsOld || letters.includes('k')) && !args.overwrites),
          revertsEdits(archives.at(-1), folder, call),
          args.clearsFolder && remove(folder, WHOLE),
        ]),
        (args.leavesFolder || letters.includes('P')) && extractsTo('/'),
        args.renamings.map((renaming) => unknown('operand', renaming)),
      ],
    ];
  },
  examples: {
    'tar xPf a.tar': [read('a.tar'), unpack('.'), unpack('/')],
    'tar -czf a.tgz src': [write('a.tgz'), read('src', { recursive: true })],
    'tar xzf a.tgz -C /opt': [read('a.tgz'), unpack('/opt')],
    'tar -tf a.tar': [read('a.tar')],
    "tar -tf a.tar --checkpoint-action='exec=rm b'": [read('a.tar'), remove('b')],
  },
});

interface TarArguments {
  readonly packs: boolean;
  readonly extracts: boolean;
  readonly lists: boolean;
  readonly words: readonly Word[];
  readonly archive: readonly Word[];
  readonly folders: readonly Word[];
}

/** The old form, `tar xzf a.tar`, has its letters and then their values. */
function withOldForm(given: TarArguments): { letters: string; names: Word[]; archives: Word[]; folders: Word[] } {
  const isOldForm = !given.packs && !given.extracts && !given.lists;
  const letters = isOldForm ? (given.words[0]?.text ?? '') : '';
  const names = given.words.slice(isOldForm ? 1 : 0);
  const [archives, folders] = [[...given.archive], [...given.folders]];
  for (const letter of letters.replace(/[^fC]/g, '')) (letter === 'f' ? archives : folders).push(...names.splice(0, 1));
  return { letters, names, archives, folders };
}

function inFolders(name: Word, folders: readonly Word[]): Word[] {
  if (folders.length === 0 || name.text.startsWith('/')) return [name];
  return folders.map((folder) => withText(name, join(folder.text, name.text)));
}

/** `host:file` is on another machine. */
function opens(archive: Word, packs: boolean): Claims {
  if (archive.text === '-') return undefined;
  const host = /^([^/:]+):/.exec(archive.text)?.[1];
  if (host !== undefined) return hostClaim(host, 'send');
  return packs ? write(archive) : read(archive);
}
