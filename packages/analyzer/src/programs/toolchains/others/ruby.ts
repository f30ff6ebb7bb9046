import {
  callService,
  changeData,
  changeRemote,
  does,
  inert,
  install,
  nothing,
  program,
  reports,
  runProject,
  text,
  write,
} from '../../../spec/index.ts';
import { runFrameworkTasks, testsInEnvironment } from '../databases/tasks.ts';
import {
  changesLogin,
  changesPackages,
  changesRegistry,
  changesSettings,
  installs,
  publishes,
  queries,
  showsSettings,
  upgrades,
} from '../shared/outward.ts';
import {
  built,
  fixes,
  lints,
  loaded,
  loadsProject,
  rebuilt,
  runs,
  runTargets,
  serves,
  wraps,
} from '../shared/project.ts';

export const bundle = program('bundle bundler', {
  options: { '-v': inert },
  effects: () => install('bundler'),
  subcommands: {
    exec: wraps(),
    'install add': installs('bundler', {
      '--quiet --frozen --deployment --local': inert,
      '-j --jobs --retry --without --group': text,
      '--path': built,
    }),
    update: upgrades('bundler', { '--conservative --all': inert }),
    'list show info check platform version': reports({ '--path --paths': inert }),
    'outdated audit': queries('gem'),
    clean: changesPackages({ '--force': inert }),
    config: { ...changesSettings({ '--local --global': inert }), subcommands: { 'get list': showsSettings() } },
  },
  // It evaluates the Gemfile, and loads the plug-ins and the copy of itself that `.bundle` names.
  startup: loadsProject,
  examples: { 'bundle exec rspec': [runProject('bundle'), runProject('rspec')], bundle: [install('bundler')] },
});

export const gem = program('gem', {
  options: { '-v': inert },
  effects: nothing,
  subcommands: {
    'list which contents info env environment dependency': reports({ '-i -l --installed --local': inert }),
    'search outdated': queries('gem'),
    build: runs(),
    'install i uninstall update cleanup pristine': changesPackages({ '-N --no-document': inert, '-v': text }),
    push: publishes('gem'),
    'yank owner': changesRegistry('gem'),
    'signin signout': changesLogin,
  },
  examples: { 'gem push a.gem': [callService('gem'), changeRemote('publish', 'a.gem')] },
});

export const rails = program('rails rake', {
  ...does(runFrameworkTasks, {
    '-b -f -t -T -v --backtrace --fail-fast --tasks --trace --verbose': inert,
    '-c -g -n --name --seed --environment': text,
  }),
  keptInProjects: true,
  subcommands: { 'server s': serves('-b --binding', { '-p --port -e': text }) },
  startup: loadsProject,
  examples: {
    'rails test test/models': [runProject('rails')],
    'rails db:create db:drop': [changeData('change', 'db:create'), changeData('drop', 'db:drop'), runProject('rails')],
  },
});

export const rspec = program('rspec cucumber', {
  ...does((files, call) => [runTargets(files, call), testsInEnvironment(call)], {
    '-b -w --backtrace --color --no-color --dry-run --fail-fast --only-failures --next-failure --profile': inert,
    '-e -f -t -I --example --format --tag --order --seed --pattern': text,
    '-r --require': loaded,
    '-o --out': built,
  }),
  keptInProjects: true,
  startup: loadsProject,
  examples: { 'rspec spec/a_spec.rb:12 -fd': [runProject('rspec')] },
});

export const rubocop = program('rubocop standardrb', {
  ...lints({
    '-a -A -x --autocorrect --autocorrect-all --auto-correct --fix': fixes,
    '-D -P -l --parallel --lint --force-exclusion': inert,
    '-f --format --only --except --fail-level': text,
    '-c --config -r --require': loaded,
  }),
  examples: { 'rubocop -a app': [runProject('rubocop'), write('app')] },
});

export const jekyll = program('jekyll hugo mdbook', {
  ...runs({ '-D --minify --gc': inert }),
  subcommands: {
    'build test': runs({ '--drafts --trace --minify': inert, '-d --destination --dest-dir': rebuilt }),
    'serve server': serves('-H --host --bind --hostname', { '-D --drafts --livereload': inert, '-p -P --port': text }),
    deploy: does((_, call) => changeRemote('deploy', call.name)),
  },
  examples: { 'jekyll build': [runProject('jekyll build')] },
});
