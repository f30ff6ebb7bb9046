import { privilege, script, secret } from '../../claims.ts';
import { callLibrary } from '../evaluation/calls.ts';
import { ENVIRONMENT, reference, textsOf } from '../evaluation/values.ts';
import * as basics from '../rules/basics.ts';
import { always, data, gives, pure, showsSecret, unclear } from '../rules/basics.ts';
import { alters, FIRST } from '../rules/collections.ts';
import {
  configuresDatabase,
  deletesData,
  dropsData,
  dropsDataIf,
  dropsItself,
  matchesEverything,
  opensDatabase,
  runsSql,
  sendsCommand,
  usesScratch,
} from '../rules/databases.ts';
import * as network from '../rules/network.ts';
import { deserializes, evaluates, runsCommand, runsShell, signals } from '../rules/processes.ts';
import { action, computes, constant, type Modules } from '../rules/table.ts';

/** Processes, the environment, the network and databases. */
export function outsideModules(): Modules {
  return {
    'os posix nt': {
      'system popen': runsShell,
      'kill killpg': signals,
      'setuid seteuid setgid setegid setreuid chroot': always(privilege),
      'environ environb': basics.environment,
      getenv: basics.getsVariable,
      putenv: basics.setsVariable,
      'getpid getppid getuid geteuid getgid cpu_count umask': basics.givesNumber,
      [`close fdopen read write fstat fsync isatty pipe dup urandom uname getlogin getloadavg times strerror fsencode
        fsdecode get_exec_path get_terminal_size sched_getaffinity sysconf unsetenv waitpid _exit fork wait nice getpgid getpgrp getsid
        getegid getgroups confstr statvfs lseek pread fdatasync get_blocking set_blocking process_cpu_count
        sched_setaffinity waitstatus_to_exitcode WIFEXITED WEXITSTATUS WIFSIGNALED WTERMSIG`]: pure,
      [`linesep pathsep extsep altsep error PathLike DirEntry stat_result F_OK R_OK W_OK X_OK SEEK_SET SEEK_CUR SEEK_END
        O_RDONLY O_WRONLY O_RDWR O_CREAT O_EXCL O_TRUNC O_APPEND O_NONBLOCK O_CLOEXEC WNOHANG`]: data,
      '*': unclear,
    },
    [ENVIRONMENT]: {
      '[] get': basics.getsVariable,
      '[]= setdefault': basics.setsVariable,
      update: basics.setsVariables,
      pop: action((call) => (call.args.values.length > 0 ? basics.getsVariable.apply(call) : undefined)),
      copy: gives(ENVIRONMENT),
      keys: pure,
      '*': always(() => secret('show', 'the environment')),
    },
    subprocess: {
      'run call check_call check_output Popen': runsCommand,
      'getoutput getstatusoutput': runsShell,
      'PIPE STDOUT DEVNULL CalledProcessError TimeoutExpired SubprocessError CompletedProcess list2cmdline': data,
      '*': unclear,
    },
    '<process>': { '*': pure },
    'asyncio asyncio.subprocess': {
      create_subprocess_shell: runsShell,
      'create_subprocess_exec start_server': unclear,
      open_connection: network.sends,
    },
    'pty pexpect': { 'spawn run': runsShell, '*': unclear },
    '<global> builtins': { 'exec eval execfile': evaluates() },
    'timeit cProfile profile pdb': { 'timeit repeat Timer run runctx runeval': evaluates() },
    runpy: {
      run_path: action((call) => call.claimEach(call.argument(0), (path) => script('python', path))),
      run_module: basics.imports,
    },
    'pickle _pickle cPickle dill cloudpickle': { 'load loads Unpickler': deserializes },
    marshal: { 'load loads': unclear },
    yaml: { unsafe_load: deserializes },
    'ctypes cffi': { '*': basics.slightlyUnclear },
    [`_ctypes _posixsubprocess _socket code codeop commands pipes webbrowser winreg pydoc ensurepip pip venv
      zipimport sh plumbum invoke psutil git pygit2 dulwich crontab distutils.dir_util distutils.file_util
    distutils.spawn`]: {
      '*': unclear,
    },
    psutil: {
      'virtual_memory swap_memory cpu_count cpu_percent cpu_freq cpu_times disk_usage disk_partitions boot_time pid_exists':
        basics.library,
    },
    'requests httpx aiohttp urllib3': {
      'get head options': network.fetches,
      'post put patch delete': network.sends,
      'request stream': network.requests,
      'Session session Client AsyncClient ClientSession PoolManager': gives('<session>'),
      'api sessions': basics.alias('requests'),
    },
    '<session>': {
      'get head options': network.fetches,
      'post put patch delete send': network.sends,
      'request stream urlopen': network.requests,
      open: network.opensUrl,
    },
    'urllib.request urllib2': {
      urlopen: network.opensUrl,
      Request: network.preparesRequest,
      urlretrieve: network.downloads,
      'build_opener URLopener FancyURLopener': gives('<session>'),
    },
    'http.client': { 'HTTPConnection HTTPSConnection': network.sends },
    'http.server socketserver': {
      'HTTPServer ThreadingHTTPServer TCPServer ThreadingTCPServer UDPServer': network.listens(0),
      test: unclear,
    },
    socket: {
      socket: gives('<socket>'),
      create_connection: network.sends,
      create_server: network.listens(0),
      'gethostbyname gethostbyname_ex getaddrinfo': network.fetches,
    },
    '<socket>': { 'connect connect_ex': network.sends, bind: network.listens(0), sendto: network.usesService },
    'smtplib ftplib telnetlib poplib imaplib sendgrid resend yagmail xmlrpc.client websocket websockets': {
      '*': network.sends,
    },
    [`boto3 paramiko fabric docker kubernetes google.cloud azure github slack_sdk stripe twilio wget pycurl fsspec
    s3fs gcsfs`]: {
      '*': network.usesService,
    },
    'sqlite3 duckdb': { connect: opensDatabase },
    '<scratch>': { backup: unclear, '*': usesScratch },
    '<query>': { 'delete _raw_delete': dropsData, '*': gives('<query>') },
    '<table>': { 'drop delete': dropsData, '*': basics.library },
    '<any>': {
      'execute execute_query execute_sql executemany executescript exec_driver_sql sql fetch fetchrow fetchval':
        runsSql,
      [`drop_all drop_database drop_collection drop_table drop_tables delete_many delete_collection recreate_collection
      delete_index delete_by_query flushall flushdb delete_all delete_table delete_dataset delete_topics
      delete_experiment queue_purge queue_delete purge_queue`]: dropsData,
      update_many: dropsDataIf(matchesEverything),
      'drop truncate purge': dropsItself,
      delete: deletesData,
      execute_command: sendsCommand,
      to_sql: dropsDataIf((call) => textsOf(call.option('if_exists')).includes('replace')),
      __table__: constant(() => reference('<table>')),
      'get_credentials get_frozen_credentials get_secret_value': computes(showsSecret.apply),
      [`delete_bucket delete_object delete_objects delete_blob delete_stack delete_db_instance delete_db_cluster
        delete_function delete_secret terminate_instances delete_namespace delete_namespaced_pod
        delete_namespaced_deployment delete_repo`]: network.changesService('delete'),
      'push_to_hub upload_folder upload_large_folder': network.changesService('publish'),
      'put_object upload_file upload_fileobj upload_blob upload_from_file upload_from_filename upload_from_string':
        network.changesService('upload'),
      'send_mail send_mass_mail chat_postMessage': network.changesService('upload'),
      objects: constant(() => reference('<query>')),
      'configure create_engine': configuresDatabase,
      call_command: computes((call) => {
        const drops = textsOf(call.argument(0)).some((name) => /^(flush|reset_db)$/.test(name));
        return drops ? dropsData.apply(call) : callLibrary(call.run, call.args);
      }),
      urlopen: network.opensUrl,
      'system popen': computes((call) =>
        (call.args.values.some((value) => value.some(({ kind }) => kind === 'text')) ? runsShell : pure).apply(call),
      ),
    },
    'unittest.mock.patch mock.patch': {
      '()': basics.library,
      dict: computes((call) => {
        const isEnvironment = call.argument(0)?.some((atom) => atom.kind === 'reference' && atom.name === ENVIRONMENT);
        return isEnvironment
          ? void basics.setVariablesFrom(call, call.argument(1, 'values') ?? [])
          : alters.apply(call);
      }),
    },
    sqlalchemy: { text: computes(FIRST), delete: dropsData },
    'psycopg.sql psycopg2.sql': { SQL: computes(FIRST) },
    'alembic.command flask_migrate': { downgrade: dropsData },
  };
}
