import { type Claim, type Claims, code, mayRun, runProject, secret, write } from '../claims.ts';
import { normalize } from '../paths/path.ts';
import { holdsInstalledPrograms, holdsProjectTools } from '../paths/places.ts';
import { isSecretName } from '../words/variables.ts';
import { ANY, hasMarker, hasUnknown, type Word, withText } from '../words/word.ts';
import type { Trace } from './trace.ts';

/** Read by the shell itself, or exported already, so that a plain assignment is enough. */
const ALWAYS_SEEN =
  /^(PATH|HOME|CDPATH|ENV|BASH_ENV|PS4|PROMPT_COMMAND|SHELL|PAGER|EDITOR|VISUAL|NODE_OPTIONS|PYTHONPATH|NODE_PATH|GLOBIGNORE|EXECIGNORE|BASH_(CMDS|ALIASES)|(READ)?NULLCMD|(LD|DYLD)_\w+)$/;
const HOLDS_COMMAND =
  /^(\w*_)?(PAGER|EDITOR)$|^(MANPAGER|VISUAL|BROWSER|LESS(OPEN|CLOSE)|GIT_(SSH_COMMAND|EXTERNAL_DIFF)|PROMPT_COMMAND|RSYNC_RSH)$/;
const DOES_NOTHING = /^(|cat|true|:|less( -[FRSXr]+)*|more|false)$/;
const CHANGES_WHAT_RUNS = new RegExp(
  `^(${[
    'GIT_\\w+|BASH_FUNC_.*|SHELLOPTS|BASHOPTS|ZDOTDIR|XDG_CONFIG_(HOME|DIRS)|\\w*ASKPASS|GCONV_PATH|LESS|MANOPT',
    'PYTHON(STARTUP|HOME|INSPECT|USERBASE|BREAKPOINT)|PERL5?(OPT|LIB|DB)|RUBY(OPT|LIB)|PHPRC|LUA_INIT|AWKPATH',
    '_?JAVA_(TOOL_)?OPTIONS|JDK_JAVA_OPTIONS|CLASSPATH|RUSTC(_\\w*WRAPPER)?|CARGO_TARGET_\\w+_(RUNNER|LINKER)',
    'TAR_OPTIONS|ZIPOPT|RIPGREP_CONFIG_PATH|CURL_HOME|WGETRC|OPENSSL_(CONF|ENGINES|MODULES)|MAKEFILES|KUBECONFIG',
    'P?NPM_CONFIG_(SCRIPT_SHELL|(USER|GLOBAL)CONFIG|NODE_OPTIONS|GLOBAL|PREFIX|LOCATION)',
    // These choose where packages come from.
    '(P?NPM_CONFIG|YARN|BUN_CONFIG|CARGO)_.*(REGISTR|SCOPES).*|YARN_RC_FILENAME|CARGO_(HOME|SOURCE_\\w+)',
    '(PIP|UV)_(\\w*INDEX\\w*|FIND_LINKS|CONFIG_FILE|CONSTRAINT|OVERRIDE|REQUIREMENT|EDITABLE|PYPI_URL)',
    'POETRY_REPOSITORIES_\\w+|PDM_PYPI_\\w+|PIPENV_PYPI_MIRROR|GO((NO)?(PROXY|SUMDB)|PRIVATE|INSECURE|ENV)',
    'ZIP|UNZIP(OPT)?|GZIP|XZ_(OPT|DEFAULTS)|GREP_OPTIONS|PS[0-2]|HIST(FILE|SIZE|FILESIZE)|NODE_TLS_REJECT_UNAUTHORIZED',
    '(HTTPS?|ALL)_PROXY|DOCKER_HOST|GH_HOST|AWS_ENDPOINT_URL\\w*|SHELLGATE_\\w+',
  ].join('|')})$`,
);
/** Whatever their values, these change only how a program talks: its language, colours, logging and prompts. */
const INERT = new RegExp(
  `^(${[
    'LANG|LANGUAGE|LC_[A-Z]+|TZ|TERM|COLORTERM|COLUMNS|LINES|IFS|TIMEFORMAT|SOURCE_DATE_EPOCH|DO_NOT_TRACK',
    'NO_COLOR|FORCE_COLOR|CLICOLOR(_FORCE)?|GREP_COLORS?|LS_COLORS|LSCOLORS|CI|DEBIAN_FRONTEND|NO_PROXY|no_proxy',
    'DEBUG|VERBOSE|LOG_LEVEL|RUST_(LOG|BACKTRACE)|NODE_(ENV|NO_WARNINGS)|MSYS_NO_PATHCONV|MSYS2_ARG_CONV_EXCL',
    'PYTHON(UNBUFFERED|DONTWRITEBYTECODE|IOENCODING|UTF8|HASHSEED|FAULTHANDLER)|COPYFILE_DISABLE',
  ].join('|')})$`,
);
const HARMLESS_GIT =
  /^GIT_((AUTHOR|COMMITTER)_\w+|TERMINAL_PROMPT|OPTIONAL_LOCKS|CONFIG_NOSYSTEM|MERGE_AUTOEDIT|LFS_SKIP_SMUDGE|CURL_VERBOSE|SHA|COMMIT|BRANCH|TAG)$/;
const HARMLESS_NODE_OPTIONS =
  /^(\s*--(max[-_]old[-_]space[-_]size=\d+|no-(warnings|deprecation)|trace-[\w-]+|enable-source-maps|experimental-(vm-modules|strip-types)|openssl-legacy-provider|expose-gc))*\s*$/;
const HOLDS_CODE = /^(PYTHONPATH|NODE_PATH)$/;
const HOLDS_OUTPUT = /^(GO(MOD)?CACHE|GOBIN|GOTMPDIR|CARGO_TARGET_DIR|COVERAGE_FILE|GIT_TRACE\w*|SSLKEYLOGFILE)$/;
const HOLDS_BUILD_TOOL = /^(CC|CXX|CPP|FC|LD|AR|AS)$/;
const USUAL_BUILD_TOOL =
  /^(s?ccache )?(\/usr\/bin\/)?([\w-]+-)?(g?cc|[cg]\+\+|clang(\+\+)?|cpp|gfortran|mpi\w+|nvcc|l?ld|mold|ar|as)(-[\d.]+)?( -(std=|[mOg])[\w+=-]*)*$/;
/** Variables that hold a tool's options, and those options that run a program or delete files. */
const RISKY_OPTIONS: readonly (readonly [name: RegExp, options: RegExp])[] = [
  [/^GOFLAGS$/, /-(toolexec|exec|overlay|vettool)|extld/],
  [/^RUST(DOC)?FLAGS$/, /linker=|runtool|codegen-backend/],
  [/^(CGO_)?(C|CXX|CPP|LD)FLAGS$/, /-(wrapper|fplugin|specs)|(^|\s)-B|[;|`]|\$\(/],
  [/^(GNU)?MAKEFLAGS$/, /--eval|(^|\s)(-[EfC]|\w+=)/],
  [/^PYTEST_ADDOPTS$/, /--(basetemp|pastebin|rootdir)/],
  [/^PYTHONWARNINGS$/, /antigravity/],
];

export function mattersWithoutExport(name: string): boolean {
  return ALWAYS_SEEN.test(name);
}

/** Under a name that does not say so, a secret would pass every later check. */
export function hiddenSecret(name: string, { taint }: Word): Claims {
  return taint?.secret !== undefined && !isSecretName(name) && secret('show', taint.secret);
}

/** What a variable means to every program that gets it. `undefined` when only a program's own spec could tell. */
export function sharedMeaning(name: string, value: Word, trace: Trace): Claims {
  if (INERT.test(name)) return [];
  const changes = changesWhatRuns(name);
  if (name === 'PATH') return value.text.split(':').map((entry) => searchedFolder(normalize(entry), trace) ?? changes);
  if (name === 'SHELL') return !/^(\/usr)?\/bin\/(ba|z|da)?sh$/.test(value.text) && changes;
  if (name === 'NODE_OPTIONS') return !HARMLESS_NODE_OPTIONS.test(value.text) && changes;
  if (HOLDS_COMMAND.test(name))
    return !DOES_NOTHING.test(value.text) && [changes, code('sh', withText(value, value.text.replace(/^\|/, '')))];
  if (HOLDS_BUILD_TOOL.test(name)) return !USUAL_BUILD_TOOL.test(value.text) && [changes, mayRun([value])];
  if (RISKY_OPTIONS.some(([holder, options]) => holder.test(name) && options.test(value.text))) return changes;
  if (/^RUSTC_\w*WRAPPER$/.test(name) && value.text === '') return [];
  if (HOLDS_CODE.test(name)) return addedEntries(name, value).map((entry) => runProject(name, withText(value, entry)));
  if (name === 'GIT_TRACE_REDACT') return !/^(1|true)$/.test(value.text) && secret('show', "git's credentials");
  if (HOLDS_OUTPUT.test(name)) return !/^(\d|true|false|off)$/.test(value.text) && write(value);
  if (HARMLESS_GIT.test(name) || (/^GIT_CONFIG_(GLOBAL|SYSTEM)$/.test(name) && value.text === '/dev/null')) return [];
  if (!ALWAYS_SEEN.test(name) && !CHANGES_WHAT_RUNS.test(name.toUpperCase())) return undefined;
  return [changes, value.text.includes(' ') && mayRun([value])];
}

export function changesWhatRuns(name: string): Claim {
  return { claim: 'effect', effect: { kind: 'variable', name } };
}

/** What it means to look for programs in a folder, where that is known. An activated environment's are unseen code. */
function searchedFolder(folder: string, { context, facts }: Trace): Claims {
  if (holdsInstalledPrograms(folder, context.home) || facts.isOnPath(folder)) return [];
  return holdsProjectTools(folder) && !hasMarker(folder) ? runProject('PATH', folder) : undefined;
}

/** The folders in a search path, without what the variable held before, as in `src:$PYTHONPATH`. */
function addedEntries(name: string, { text, source = '' }: Word): string[] {
  const entries = text.split(':').filter((entry) => entry !== '');
  const keepsEarlier = source.replace(/["{}]/g, '').split(':').includes(`$${name}`);
  const isOnlyUnknown = entries.filter((entry) => hasUnknown(entry)).length === 1;
  return keepsEarlier && isOnlyUnknown && source.split(':').length === text.split(':').length
    ? entries.filter((entry) => entry !== ANY)
    : entries;
}
