import { isWithin } from '../../../paths/path.ts';
import {
  type Act,
  type Call,
  type Claims,
  changeSystem,
  exec,
  harmless,
  hasMarker,
  hasWord,
  mayRun,
  means,
  path,
  privilege,
  read,
  show,
  subcommand,
  toWord,
  valued,
  values,
  WORDS,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { entrusted, ownService } from '../remote.ts';

const CONTROLS_THE_HOST = /^\/(proc|sys|dev|run|var|var\/run)?\/?\.?$|(docker|podman|containerd)\.sock/;

export const startsContainer: Act = (target, call) => [ownService(call), changeSystem('container', target)];

const sharesWithHost = valued(
  (word) => (word.text === 'host' || hasMarker(word.text)) && privilege('a host namespace'),
);

/** Options of both `run` and `exec`, in Docker and in Compose. */
const PROCESS_OPTIONS = {
  ...harmless('-d -i -t -T --detach --interactive --no-TTY --no-tty --tty', '-u --detach-keys --index --user'),
  '-e --env': valued((word) => entrusted([word])),
  '--env-file': path('use'),
  '-w --workdir': values('folder'),
  '--privileged': means(privilege('--privileged')),
};

export const run = subcommand({
  syntax: 'posix',
  options: {
    ...harmless(
      `-P -q --build --init --no-deps --no-healthcheck --oom-kill-disable --publish-all --quiet --quiet-pull --read-only
      --remove-orphans --replace --rm --service-ports --sig-proxy --use-aliases`,
      `-a -c -h -l -m -p --add-host --annotation --attach --blkio-weight --cap-drop --cgroup-parent --cpu-period
      --cpu-quota --cpu-shares --cpus --cpuset-cpus --cpuset-mems --dns --dns-option --dns-search --domainname --expose
      --gpus --group-add --health-cmd --health-interval --health-retries --health-start-period --health-timeout
      --hostname --ip --ip6 --label --link --log-driver --log-opt --mac-address --memory --memory-reservation
      --memory-swap --name --network-alias --oom-score-adj --pids-limit --platform --pod --publish --pull --restart
      --runtime --shm-size --stop-signal --stop-timeout --storage-opt --sysctl --tmpfs --ulimit --volumes-from`,
    ),
    ...PROCESS_OPTIONS,
    '--cgroupns --ipc --net --network --pid --userns --uts': sharesWithHost,
    '--cap-add --device --device-cgroup-rule': valued((word) => privilege(show(word))),
    '--security-opt': valued((word) => !word.text.startsWith('no-new-privileges') && privilege(show(word))),
    '--use-api-socket': means(privilege("the engine's socket")),
    '--cidfile': path('write'),
    '--entrypoint': values('entrypoint'),
    '-v --volume': values('volumes'),
    '--mount': values('mounts'),
  },
  operands: WORDS,
  effects: ({ words, entrypoint, folder, volumes, mounts }, call) => [
    inContainer(
      [...words.slice(0, 1), ...entrypoint.slice(-1).filter(({ text }) => text !== ''), ...words.slice(1)],
      folder,
      call,
    ),
    volumes.map((word) => {
      const [source = '', , mode = ''] = word.text.split(':');
      return word.text.includes(':') || hasMarker(source)
        ? mounted(withText(word, source), /\bro\b/.test(mode), call)
        : undefined;
    }),
    mounts.map((word) => {
      const source = /(?:^|,)"?(?:source|src|volume-opt=device)=([^,"]*)/i.exec(word.text)?.[1] ?? '';
      return mounted(withText(word, source), /,(ro|readonly)(=true|=1)?(,|$)/.test(word.text), call);
    }),
    // An undeclared option's value is taken for the image, which would hide the options after it.
    words[1]?.text.startsWith('-') && hasWord(words, /^--privileged|^\/:|docker\.sock/) && privilege(call.name),
  ],
});

export const enter = subcommand({
  syntax: 'posix',
  options: PROCESS_OPTIONS,
  operands: WORDS,
  effects: ({ words, folder }, call) => inContainer(words, folder, call),
});

function inContainer([container, ...command]: readonly Word[], folder: readonly Word[], call: Call): Claims {
  if (!container) return startsContainer(toWord(call.name), call, []);
  const around = { on: show(container), directory: folder.at(-1) };
  // Options go to the image's own entry point, which is not known.
  const inner = command[0]?.text.startsWith('-') ? mayRun(command) : command.length > 0 && exec(command, around);
  return [startsContainer(container, call, []), inner];
}

function mounted(source: Word, isReadOnly: boolean, call: Call): Claims {
  const isNamedVolume = /^(\w[\w.-]*)?$/.test(source.text);
  if (isNamedVolume) return undefined;
  if (CONTROLS_THE_HOST.test(source.text)) return privilege(`a mount of ${show(source)}`);
  const isOurs =
    !source.text.includes('..') &&
    (source.text.startsWith('.') || isWithin(source.text, call.context.workspace ?? call.cwd));
  return [read(source, { recursive: !isOurs }), !isReadOnly && write(source)];
}
