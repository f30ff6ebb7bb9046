import {
  type Act,
  acts,
  actsWithAnyOptions,
  callService,
  changeData,
  changeRemote,
  changeSystem,
  changesSystem,
  exec,
  flag,
  harmless,
  hasWord,
  means,
  path,
  pathOrStdin,
  prints,
  privilege,
  program,
  read,
  type Spec,
  secret,
  show,
  subcommand,
  TOKEN,
  text,
  use,
  valued,
  WORDS,
  withOperands,
  withText,
  write,
} from '../../../spec/index.ts';
import { changesService, doubtful, dropsData, entrusted, otherHost, queries, remotely, signsIn } from '../remote.ts';
import { composeCommands, copy, LOG_OPTIONS, stopsContainer } from './compose.ts';
import { describe, describeContainer } from './inspect.ts';
import { enter, run, startsContainer } from './run.ts';

const DOCKER = callService('docker');

const LIST_OPTIONS = harmless(
  '-a -H -l -s -v --all --digests --human --latest --no-stream --no-trunc --size --tree --verbose',
  '-f -n --filter --format --last --limit --since --until',
);

const list = subcommand({
  options: { ...LIST_OPTIONS, '-q --quiet': flag('onlyIds') },
  operands: WORDS,
  effects: ({ onlyIds }) => [DOCKER, onlyIds && prints(`${TOKEN}\n`)],
});

/** `type=local,dest=out`, or only the path. */
const buildOutput = valued((word) => {
  const destination = word.text.includes('=') ? /\bdest=([^,]*)/.exec(word.text)?.[1] : word.text;
  return [
    /type=registry|push=true/.test(word.text) && changeRemote('publish', word),
    destination !== undefined && destination !== '-' && write(withText(word, destination), { recursive: true }),
  ];
});

const build = acts(startsContainer, {
  ...harmless(
    '-q --check --force-rm --load --no-cache --pull --quiet --rm',
    '-m -t --add-host --builder --cache-from --label --memory --network --platform --progress --provenance --tag --target',
  ),
  '-f --file': pathOrStdin('read'),
  '--build-arg': valued((word) => entrusted([word])),
  '--secret --ssh': valued((word) => secret('show', word)),
  '--allow': valued((word) => privilege(show(word))),
  '--iidfile --metadata-file': path('write'),
  '-o --output --cache-to': buildOutput,
  '--push': means(changeRemote('publish', 'the image')),
});

const removes = actsWithAnyOptions((target, call, words) =>
  hasWord(words, /^(-[a-z]*v|--volumes)/) ? dropsData(target, call, words) : stopsContainer(target, call, words),
);
const prepares = acts(
  startsContainer,
  harmless('-a -i -q --all-tags --quiet', '-d --driver --input --label --platform'),
);
const saves = acts(startsContainer, { '-o --output': path('write') });

/** Commands such as `docker network`, which list, describe, and otherwise change what they manage. */
function group(subcommands: Readonly<Record<string, Spec>> = {}, otherwise: Act = stopsContainer): Spec {
  return {
    subcommands: {
      'ls list ps df du info events show version': list,
      inspect: describe,
      'rm remove prune': removes,
      ...subcommands,
    },
    ...acts(withOperands(otherwise)),
  };
}

const CONTAINER_COMMANDS = {
  'ps stats port diff wait': list,
  inspect: describeContainer,
  top: acts((_, call, [container, ...options]) => [
    DOCKER,
    container && options.length > 0 && exec(['ps', ...options], { on: call.name }),
  ]),
  logs: acts(queries, LOG_OPTIONS),
  'run create': run,
  exec: enter,
  cp: copy,
  'start unpause attach commit rename': prepares,
  export: saves,
  'stop kill restart pause update': actsWithAnyOptions(stopsContainer),
};

const IMAGE_COMMANDS = {
  history: list,
  build,
  'pull tag load import': prepares,
  save: saves,
  push: actsWithAnyOptions(remotely('publish')),
};

export const docker = program('docker podman nerdctl', {
  variables: {
    [`DOCKER_BUILDKIT DOCKER_DEFAULT_PLATFORM DOCKER_CLI_HINTS BUILDKIT_PROGRESS COMPOSE_PROJECT_NAME
      COMPOSE_PROFILES`]: text,
  },
  options: {
    ...harmless('-D -v --debug --tls --tlsverify', '-c -l --context --log-level --namespace'),
    '-H --host --url': otherHost,
    '--config --tlscacert --tlscert --tlskey': doubtful,
  },
  subcommands: {
    ...CONTAINER_COMMANDS,
    ...IMAGE_COMMANDS,
    'images info version events search help': list,
    'rm rmi': removes,
    'login logout': actsWithAnyOptions(signsIn),
    compose: composeCommands,
    container: group(CONTAINER_COMMANDS),
    image: group(IMAGE_COMMANDS),
    'buildx builder': group({ 'build b bake': build, history: group(), imagetools: group({}, remotely('publish')) }),
    network: group({ 'create connect': prepares }),
    volume: group({ create: prepares, 'rm remove prune': actsWithAnyOptions(dropsData) }),
    system: group({ reset: actsWithAnyOptions(dropsData) }),
    'context plugin machine': group({}, changesSystem('settings')),
    pod: group({ inspect: describeContainer }, changesSystem('settings')),
    service: group({ inspect: describeContainer, logs: acts(queries, LOG_OPTIONS) }, changesService),
    'stack node swarm secret config manifest': group({ services: list }, changesService),
  },
  ...acts(withOperands(stopsContainer)),
  examples: {
    'docker ps -a --format "{{.Names}}"': [DOCKER],
    'docker logs $(docker ps -lq)': [DOCKER],
    'docker inspect -f "{{.Config.Env}}" web': [DOCKER, secret('show', "a container's environment")],
    'docker inspect web': [DOCKER, secret('show', "a container's environment")],
    'docker inspect -f "{{range .Mounts}}{{.}}{{end}}" web': [DOCKER],
    'docker image inspect -f "{{.Config.Env}}" app': [DOCKER, secret('show', "a container's environment")],
    'docker inspect node:22': [DOCKER],
    'docker run --rm -v ./src:/src:ro alpine': [DOCKER, changeSystem('container', 'alpine'), read('src')],
    'docker run -v /:/host alpine': [DOCKER, changeSystem('container', 'alpine'), privilege('a mount of /')],
    'docker exec web rm /a': [DOCKER, changeSystem('container', 'web'), exec(['rm', '/a'], { on: 'web' })],
    'docker volume rm data': [DOCKER, changeData('drop', 'data')],
    'docker system prune -af --volumes': [DOCKER, changeData('drop', 'docker system prune')],
    'docker compose -f a.yml logs -f': [DOCKER, use('a.yml')],
    'docker push app:1': [DOCKER, changeRemote('publish', 'app:1')],
  },
});
