import {
  type Act,
  acts,
  actsUnless,
  actsWithAnyOptions,
  callService,
  changeSystem,
  changesSystem,
  flag,
  harmless,
  mayBeOption,
  means,
  ONLY_LOOKS,
  prints,
  program,
  reports,
  runProject,
  SILENCE,
  TOKEN,
  targetOf,
  text,
  unknown,
  WORDS,
  withOperands,
} from '../../spec/index.ts';

const changesPackages = changesSystem('packages');
const changesAnyway = acts(withOperands(changesPackages), harmless('-v -V'));
const queriesRemote: Act = (_, call) => callService(call.program);

const APT_OPTIONS = harmless(
  `-a -f -m -q -y --all-versions --assume-yes --fix-broken --full --installed --manual-installed --names-only
  --no-install-recommends --purge --quiet --recurse --reinstall --upgradable --upgradeable --yes`,
  '-t --target-release',
);

export const apt = program('apt apt-get apt-cache apt-mark apt-file aptitude', {
  sharedOptions: APT_OPTIONS,
  subcommands: {
    [`list search show showpkg showsrc policy depends rdepends madison pkgnames stats why why-not showhold showmanual
      showauto check help`]: reports(),
    'install reinstall remove purge autoremove upgrade dist-upgrade full-upgrade build-dep': actsUnless(
      '-s --dry-run --just-print --no-act --simulate',
      changesPackages,
    ),
  },
  ...changesAnyway,
  examples: {
    'apt list --installed': [],
    'apt-get -y install jq': [changeSystem('packages', 'jq')],
    'apt-get install -s jq': [],
    'apt-get update': [changeSystem('packages', 'update')],
  },
});

export const dpkg = program('dpkg', {
  ...actsUnless(
    `-c -C -I -l -L -p -s -S -V --audit --compare-versions --contents --get-selections --info --list --listfiles
    --print-architecture --print-avail --print-foreign-architectures --search --status --verify`,
    changesPackages,
    { '-i -P -r --configure --install --purge --remove --unpack': means(changeSystem('packages', 'dpkg')) },
  ),
  examples: { 'dpkg -l jq': [], 'dpkg -r jq': [changeSystem('packages', 'dpkg'), changeSystem('packages', 'jq')] },
});

export const dpkgQuery = program('dpkg-query', { ...ONLY_LOOKS, examples: { 'dpkg-query -W jq': [] } });

export const rpm = program('rpm', {
  ...actsUnless(
    '-q -K --checksig --query',
    changesPackages,
    harmless(
      '-a -c -d -f -i -l -p -R -v --all --changelog --last --provides --requires --scripts --whatprovides --whatrequires',
      '--qf --queryformat',
    ),
  ),
  examples: { 'rpm -qa': [], 'rpm -i a.rpm': [changeSystem('packages', 'a.rpm')] },
});

export const managers = program('dnf dnf5 yum microdnf zypper apk snap flatpak port', {
  sharedOptions: harmless('-a -q -y --all --assumeyes --available --installed --no-cache --quiet --showduplicates'),
  subcommands: {
    'list info search provides whatprovides repolist repoquery deplist check-update policy version installed outdated find':
      acts(queriesRemote, harmless('-e -L -v')),
    history: { subcommands: { 'list info': reports() }, ...changesAnyway },
  },
  ...changesAnyway,
  examples: { 'dnf list installed': [callService('dnf')], 'apk add jq': [changeSystem('packages', 'add jq')] },
});

export const pacman = program('pacman yay paru', {
  ...actsWithAnyOptions((target, call, words) => {
    const [mode, ...rest] = words;
    const queries = /^(-Q[a-z]*|-Sq?[sil]+q?|-F[lqx]*|-V)$/.test(mode?.text ?? '');
    const isPlain = !rest.some((word) => word.text.startsWith('-') || mayBeOption(word));
    return !(queries && isPlain) && changesPackages(target, call, words);
  }),
  examples: { 'pacman -Qi jq': [], 'pacman -Rns jq': [changeSystem('packages', 'jq')] },
});

export const sources = program('add-apt-repository apt-add-repository apt-key do-release-upgrade installer', {
  ...actsWithAnyOptions(changesPackages),
  examples: { 'add-apt-repository ppa:a/b': [changeSystem('packages', 'ppa:a/b')] },
});

/** A formula that is named by its file or address is Ruby, which brew runs to describe it. */
const describesFormulae: Act = (_, __, words) => [
  callService('brew'),
  words.map((word) => /\.rb$|:/.test(word.text) && unknown('code', word)),
];

export const brew = program('brew', {
  variables: { 'HOMEBREW_NO_AUTO_UPDATE HOMEBREW_NO_ANALYTICS HOMEBREW_NO_ENV_HINTS': text },
  sharedOptions: harmless('-q -v --cask --casks --formula --formulae --quiet --verbose'),
  options: { '--prefix --cellar --caskroom --cache --repository --repo': flag('locates') },
  subcommands: {
    'list ls info abv search desc deps uses leaves outdated config doctor missing options tap-info commands help': acts(
      describesFormulae,
      harmless(
        '-1 -l -r --desc --full-name --greedy --installed --installed-on-request --json --pinned --tree --versions',
      ),
    ),
    bundle: { subcommands: { 'check list': acts((_, call) => runProject(call.name)) }, ...acts(changesPackages) },
    shellenv: acts(() => prints(SILENCE)),
    tap: acts(withOperands(changesPackages)),
    services: {
      subcommands: { 'list ls info': reports(harmless('--all --json')) },
      ...acts(withOperands(changesSystem('service'))),
    },
    'install upgrade cleanup autoremove': actsUnless('-n --dry-run', changesPackages, harmless('-f -s --force --HEAD')),
  },
  operands: WORDS,
  effects: ({ words, locates }, call) => {
    if (locates) return prints(`/opt/homebrew${words.length > 0 ? `/opt/${TOKEN}` : ''}\n`);
    return words.length > 0 && changeSystem('packages', targetOf(words, call));
  },
  examples: {
    'brew list --versions': [callService('brew')],
    'brew --prefix openssl': [],
    'brew install jq': [changeSystem('packages', 'jq')],
    'brew services stop redis': [changeSystem('service', 'stop redis')],
  },
});
