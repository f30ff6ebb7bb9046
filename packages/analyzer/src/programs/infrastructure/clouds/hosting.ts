import {
  type Act,
  attached,
  callService,
  changeData,
  changeRemote,
  create,
  harmless,
  program,
  runProject,
  secret,
  valued,
} from '../../../spec/index.ts';
import { startsContainer } from '../docker/run.ts';
import {
  client,
  dropsData,
  entrusted,
  outputFormat,
  ownService,
  queries,
  remotely,
  showsSecrets,
  showsWorkload,
  signsIn,
  staysLocal,
} from '../remote.ts';

const COMMON = {
  ...harmless(
    '-y --all --debug --force --prod --verbose --yes',
    '-a -e --app --env --environment --limit --project --region',
  ),
  '-j --json': attached(outputFormat),
  '--token --auth': valued((word) => entrusted([word])),
};
const ACCOUNT = [
  ['version|help|completion', staysLocal],
  ['(auth[ :])?(login|logout)', signsIn],
  ['(auth[ :])?whoami', queries],
] as const;

/** Runs the project with the service's variables and bindings. */
const develops: Act = (_, call) => [runProject(call.program), ownService(call)];

export const vercel = program('vercel', {
  ...client(
    [
      ...ACCOUNT,
      ['env pull|pull', showsSecrets],
      ['ls|list|inspect|logs|(alias|certs|dns|domains|env|projects?|teams) (ls|list|inspect)', queries],
      ['dev|build', develops],
      ['\\.|', remotely('deploy')],
    ],
    { ...COMMON, ...harmless('--logs --prebuilt --wait', '-S --scope') },
  ),
  examples: {
    'vercel ls': [callService('vercel')],
    'vercel --prod': [callService('vercel'), changeRemote('deploy', 'vercel')],
  },
});

export const netlify = program('netlify ntl', {
  ...client(
    [
      ...ACCOUNT,
      ['env:(get|list)', showsSecrets],
      ['status|logs(:(deploy|function))?|(sites|functions):list', queries],
      ['dev|build|serve', develops],
    ],
    COMMON,
  ),
  examples: { 'netlify deploy --prod': [callService('netlify'), changeRemote('deploy', 'deploy')] },
});

export const fly = program('fly flyctl', {
  ...client(
    [
      ...ACCOUNT,
      ['auth token|tokens create|config (env|show)|redis status', showsSecrets],
      ['machines? (list|ls|status)|status', showsWorkload(true)],
      [
        'logs|releases$|(apps|certs|checks|ips|orgs|postgres|regions|secrets|volumes?) (list|ls|status)|scale show',
        queries,
      ],
    ],
    { ...COMMON, ...harmless('-n --no-tail') },
  ),
  examples: {
    'fly logs -a shop': [callService('fly')],
    'fly machine list --json': [callService('fly'), secret('show', "a workload's environment")],
    'fly apps destroy shop': [callService('fly'), changeRemote('delete', 'apps destroy shop')],
  },
});

export const heroku = program('heroku', {
  ...client(
    [
      ...ACCOUNT,
      ['config$|config:get|auth:token|releases:info|(pg|redis):credentials\\S*', showsSecrets],
      ['pg:reset', dropsData],
      ['redis:info', showsWorkload(true)],
      ['(addons|apps|domains|logs|pg|pipelines|ps|releases|status)$|(addons|apps|pg):info', queries],
    ],
    { ...COMMON, ...harmless('-t --tail', '-n -r --confirm --num --remote') },
  ),
  examples: {
    'heroku logs -t': [callService('heroku')],
    'heroku pg:reset': [callService('heroku'), changeData('drop', 'pg:reset')],
  },
});

export const wrangler = program('wrangler', {
  ...client(
    [
      ...ACCOUNT,
      ['versions view', showsWorkload(false)],
      [
        'tail|(deployments|versions|d1|d1 migrations|kv[ :](namespace|key)|r2 bucket|queues|secret|pages (project|deployment)) (list|info|status|view)',
        queries,
      ],
      ['types$', (_, call) => runProject(call.program)],
      ['dev|pages dev', develops],
    ],
    { ...COMMON, ...harmless('--local --remote', '--binding --format --name --namespace-id --port --project-name') },
  ),
  examples: {
    'wrangler d1 list': [callService('wrangler')],
    'wrangler deploy': [callService('wrangler'), changeRemote('deploy', 'deploy')],
  },
});

export const firebase = program('firebase', {
  ...client(
    [
      ...ACCOUNT,
      ['functions:(config:get|secrets:access)|auth:export|login:ci', showsSecrets],
      ['functions:list', showsWorkload(true)],
      ['(apps|projects|hosting:(sites|channel)):list|functions:log|use$', queries],
      ['emulators:start|serve', develops],
    ],
    { ...COMMON, ...harmless('', '-P --only') },
  ),
  examples: { 'firebase projects:list': [callService('firebase')] },
});

export const supabase = program('supabase', {
  ...client(
    [
      ...ACCOUNT,
      ['status|projects api-keys', showsSecrets],
      ['db reset|migration down', dropsData],
      ['gen types|db lint|inspect db|(branches|functions|migrations?|orgs|projects|secrets) list', queries],
      ['(migration|functions) new|init', () => create('supabase', { recursive: true })],
      // A diff applies the project's migrations to a database in a container.
      ['start|functions serve|test db|db diff', startsContainer],
    ],
    { ...COMMON, ...harmless('--linked --local', '-s --lang --project-id --project-ref --schema') },
    { options: '--dry-run', commands: /^db push$/ },
  ),
  examples: {
    'supabase db reset': [callService('supabase'), changeData('drop', 'db reset')],
    'supabase db push --dry-run': [callService('supabase')],
  },
});

export const railway = program('railway', {
  ...client([...ACCOUNT, ['variables?|vars|run|shell', showsSecrets], ['status|list|logs', queries]], {
    ...COMMON,
    ...harmless('', '-s --service'),
  }),
  examples: { 'railway up': [callService('railway'), changeRemote('deploy', 'up')] },
});
