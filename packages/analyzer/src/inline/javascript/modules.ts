import { privilege, read, write } from '../../claims.ts';
import { DEEP, STAR, TOKEN } from '../../words/word.ts';
import { ENVIRONMENT, reference, text, textsOf } from '../evaluation/values.ts';
import * as basics from '../rules/basics.ts';
import { alias, data, gives, pure, reflects, unclear } from '../rules/basics.ts';
import { FIRST } from '../rules/collections.ts';
import {
  deletesData,
  dropsData,
  dropsDataIf,
  dropsItself,
  matchesEverything,
  mayRunSql,
  opensDatabase,
  runsSql,
  sendsCommand,
  usesScratch,
} from '../rules/databases.ts';
import * as files from '../rules/files.ts';
import { GIVEN } from '../rules/files.ts';
import { libraryFile, librarySaves } from '../rules/library-files.ts';
import * as network from '../rules/network.ts';
import * as paths from '../rules/paths.ts';
import { evaluates, runsProgram, runsShell, signals } from '../rules/processes.ts';
import { action, computes, constant, type Modules } from '../rules/table.ts';
import { atLeast, runsNamesake } from '../rules/tools.ts';

/** Each name, and its `Sync` form. */
const both = (names: string): string => names.replace(/\w+/g, '$& $&Sync');

/** Node's own modules, and well-known packages that reach outside. */
export function nodeModules(): Modules {
  return {
    'fs fs-extra graceful-fs Deno': {
      [both('readFile readTextFile readJson createReadStream')]: files.reads(GIVEN),
      [both('writeFile writeTextFile writeJson outputFile')]: files.writes(GIVEN),
      [both('appendFile')]: files.writes(GIVEN, true),
      [both('createWriteStream')]: action((call) => files.writeFiles(call, GIVEN.path(call), undefined)),
      [both('truncate')]: files.truncates,
      [both('open')]: files.opens(GIVEN),
      [both('rm rmdir unlink')]: files.deletes(GIVEN),
      [both('remove emptyDir')]: files.deletesTree,
      [both('mkdir ensureDir mkdirp')]: files.makesFolder(GIVEN),
      [both('mkdtemp')]: paths.ofPath((prefix) => prefix + TOKEN),
      [both('chmod chown utimes')]: files.changesMode(GIVEN),
      [both('rename move')]: files.transfers('move', GIVEN),
      [both('copyFile cp copy')]: files.transfers('copy', GIVEN),
      [both('link symlink')]: files.transfers('link', GIVEN),
      [both('exists stat lstat access realpath readlink pathExists')]: files.examines(GIVEN),
      [both('readdir')]: computes((call) =>
        files.lists(GIVEN, () => (call.isSet('recursive') ? DEEP : STAR)).apply(call),
      ),
      [both('glob')]: files.lists(GIVEN, (pattern) => paths.patternBelow('', pattern)),
      [both('read write fstat')]: pure,
      close: pure,
      closeSync: basics.measures,
      constants: data,
      promises: alias('fs'),
      '*': unclear,
    },
    '<file>': { close: pure, '*': files.fills(pure) },
    'rimraf del trash': { '()': files.deletesTree, 'sync rimraf rimrafSync deleteSync deleteAsync': files.deletesTree },
    path: {
      join: computes((call) => paths.joinArguments(call, (parts) => parts.filter(Boolean).join('/'))),
      resolve: paths.joinsPaths,
      normalize: computes(FIRST),
      dirname: paths.ofPath(paths.parentOf),
      basename: computes((call) => (call.argument(1) ? text(STAR) : paths.mapPaths(call.argument(0), paths.nameOf))),
      sep: constant(() => text('/')),
      posix: alias('path'),
    },
    os: { homedir: paths.homeFolder, tmpdir: paths.tempFolder },
    url: { 'fileURLToPath pathToFileURL': computes(FIRST) },
    util: { promisify: computes(FIRST) },
    child_process: {
      [both('exec')]: runsShell,
      [both('execFile spawn')]: runsProgram(),
      fork: runsProgram('node'),
      '*': unclear,
    },
    '<process>': { '*': pure },
    [`execa zx shelljs cross-spawn worker_threads cluster inspector repl wasi dgram http2 dns Bun simple-git
    isomorphic-git gh-pages fs-jetpack tree-kill fkill dockerode`]: {
      '()': unclear,
      '*': unclear,
    },
    execa: { 'execa execaSync': atLeast(runsProgram()), 'execaCommand execaCommandSync': atLeast(runsShell) },
    'zx bun Bun execa': { $: atLeast(runsShell) },
    shelljs: { exec: atLeast(runsShell), 'rm mv': runsNamesake('shelljs.') },
    'gh-pages': { publish: action(network.changesService('publish').apply) },
    mkdirp: { '() sync mkdirp mkdirpSync': files.makesFolder(GIVEN) },
    tar: { 'x extract': unclear },
    Bun: {
      file: action((call) => call.claimEach(call.argument(0), read)),
      write: files.touches(GIVEN, (path) => write(path)),
      env: basics.environment,
      'version sleep': data,
    },
    process: {
      env: basics.environment,
      argv: constant((call) => basics.commandLine(call, ['node'])),
      execPath: constant(() => text('node')),
      cwd: paths.currentFolder,
      chdir: paths.changesDirectory,
      kill: signals,
      getBuiltinModule: basics.imports,
      'setuid seteuid setgid': basics.always(privilege),
      loadEnvFile: action((call) => files.loadSettings(call, call.argument(0))),
      'binding _linkedBinding dlopen mainModule execve report _kill': reflects,
    },
    [ENVIRONMENT]: { '[]': basics.getsVariable, '[]=': basics.setsVariable },
    dotenv: { config: action((call) => files.loadSettings(call, call.option('path'))) },
    module: {
      createRequire: action(() => reference('<global>.require')),
      'builtinModules isBuiltin exports': data,
      '*': unclear,
    },
    vm: { 'runInThisContext runInNewContext runInContext compileFunction Script': evaluates(), '*': unclear },
    'http https axios got node-fetch undici superagent': {
      '()': network.fetches,
      'get head request fetch': network.fetches,
      'post put patch delete': network.sends,
      create: gives('axios'),
    },
    'net tls': { 'connect createConnection': network.connects, Socket: gives('net') },
    'ws nodemailer ssh2 aws-sdk': { '()': network.sends, '*': network.usesService },
    'octokit @octokit.rest @octokit.core': { '*': network.usesService },
    '@sendgrid.mail @slack.web-api @slack.webhook twilio resend postmark mailgun.js': { '() *': network.sends },
    keytar: { '*': basics.showsSecret },
    'sqlite better-sqlite3': { '()': opensDatabase, DatabaseSync: opensDatabase },
    '<any>.migrate': { 'rollback down': dropsData, '() *': basics.library },
    '<library>': { saves: librarySaves, get: basics.getsEntry },
    '<scratch>': { '*': usesScratch },
    '<any>': {
      listen: computes(network.listens(1).apply),
      run: mayRunSql,
      'query execute exec prepare raw unsafe $executeRaw $executeRawUnsafe $queryRawUnsafe': runsSql,
      [`obliterate deleteAll deleteTopics deleteCollection deleteMany deleteFrom deleteByQuery dropDatabase dropCollection dropSchema dropTable dropTableIfExists dropAllTables flushall flushAll
      flushdb flushDb`]: dropsData,
      'del drop truncate': dropsItself,
      delete: deletesData,
      'call sendCommand': sendsCommand,
      'remove updateMany': dropsDataIf(matchesEverything),
      toFile: libraryFile(0, 'write'),
      destroy: dropsDataIf((call) => call.isSet('truncate where')),
      sync: dropsDataIf((call) => call.isSet('force')),
      synchronize: dropsDataIf((call) => textsOf(call.argument(0)).includes('true')),
      'rmSync rmdirSync unlinkSync': files.deletes(GIVEN),
      [`deleteBucket deleteObjects deleteStack terminateInstances deleteNamespace DeleteBucketCommand DeleteObjectCommand
        DeleteObjectsCommand DeleteStackCommand TerminateInstancesCommand`]: network.changesService('delete'),
      execSync: runsShell,
      'require mainModule getBuiltinModule': reflects,
      // Any `this` may be the global object.
      'eval Function': evaluates(-1),
      process: alias('process'),
      fs: alias('fs'),
      child_process: alias('child_process'),
    },
  };
}
