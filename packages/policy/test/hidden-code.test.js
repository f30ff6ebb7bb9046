import { NO_FACTS } from '@shellgate/analyzer';
import { describe, expect, test } from 'vitest';
import { CONTEXT, rows, rule } from './support.js';

/** `understood`, `unseen`, or the code that stops the command. */
function resultOf(command, files = {}, options = {}) {
  const contents = new Map(Object.entries(files).map(([name, text]) => [`${CONTEXT.cwd}/${name}`, text]));
  const typeOf = (path) => (path === CONTEXT.cwd ? 'directory' : contents.has(path) ? 'file' : undefined);
  const facts = { ...NO_FACTS, typeOf, readText: (path) => contents.get(path) };
  const { outcome, main, unseenCode } = rule(command, { facts, ...options });
  return outcome !== 'allow' ? main.code : unseenCode ? 'unseen' : 'understood';
}

test.each(
  rows({
    understood: [
      'LC_ALL=C sort a',
      'A=1; echo $A',
      'export AWS_REGION=eu-west-1; echo hi; aws s3 ls | head',
      'PGPASSWORD=x psql -c "select 1"',
    ],
    unseen: [
      'MY_FLAG=1 npm test | tail',
      'export MY_FLAG=1',
      'export A; A=1; ls',
      'set -a; A=1; jq . a',
      'f() { git log; }; A=1 f',
      'CARGO_PROFILE_DEV_DEBUG=0 cargo test',
      `python3 -c "import os, subprocess; os.environ['A'] = 'x'; subprocess.run(['git', 'status'])"`,
    ],
    'variable.changes-what-runs': ['env HGRCPATH=x hg log', 'AWS_CONFIG_FILE=x aws s3 ls', 'PIP_PYTHON=./x pip list'],
    'run.with-network': ['AWS_PROFILE=a OTHER=1 aws s3 ls'],
  }),
)('with its variables, %s is %s', (command, result) => expect(resultOf(command)).toBe(result));

describe('text on a descriptor', () => {
  test.each([
    'source /dev/fd/3',
    '. /proc/self/fd/3',
    'sh /proc/$$/fd/3',
    'cd /dev/fd && sh ./3',
    'sh /dev/fd/*',
    'bash <&3',
    'bash < /dev/fd/3',
    'exec 4<&3-; sh /dev/fd/4',
    'cat <&3 | sh',
    'cp /dev/fd/3 a.sh; sh a.sh',
    'ln -s /dev/fd/3 a; sh a',
    "bash -c '. /dev/fd/3'",
  ])('is read by %s', (line) => {
    const { findings } = rule(`exec 3<<<'git push -f'; ${line}`);
    expect(findings.map(({ code }) => code)).toContain('git.force-push');
  });

  test.each(
    rows({
      'git.force-push': [
        "exec {fd}<<<'git push -f'; . /dev/fd/$fd",
        "echo 'git push -f' | bash /dev/fd/3 3<&0",
        "exec 3<<<''; echo 'git push -f' > /dev/fd/3; . /dev/fd/3",
        `python3 /dev/fd/3 3<<<'import os; os.system("git push -f")'`,
      ],
      'data.drop': ["psql -f /dev/fd/3 3<<<'drop table t'"],
      'concealed.code': ['source /dev/fd/9'],
      'write.runs-later': ['exec 3< ~/.bashrc; echo x > /dev/fd/3'],
      understood: ["bash /dev/fd/3 3<<<'ls'", 'exec 3>&1; echo hi >&3', 'sort < a > /dev/stdout'],
    }),
  )('%s is %s', (command, result) => expect(resultOf(command)).toBe(result));
});

const DROPS = 'import sqlite3\ndef reset():\n    sqlite3.connect("a.db").execute("DROP TABLE t")\n';
const PUSHES = 'require("child_process").execSync("git push -f")';
const QUERIES =
  'const pg = require("pg"); module.exports = { reset() { new pg.Pool().query("truncate t") }, list() {} }';

test.each([
  ['python3 a.py', { 'a.py': DROPS }, 'data.drop'],
  ['python3 a.py', { 'a.py': `${'#'.repeat(50_000)}\n${DROPS}` }, 'data.drop'],
  ['python3 a.py', { 'a.py': `${'#'.repeat(300_000)}\n${DROPS}` }, 'unknown.code'],
  ['python3 -m app', { 'src/app/__main__.py': 'from .db import reset as r\nr()', 'src/app/db.py': DROPS }, 'data.drop'],
  ['python3 a.py', { 'a.py': 'from app import db\ndb.reset()', 'app/db.py': DROPS }, 'data.drop'],
  [
    'python3 a.py',
    { 'a.py': 'import db', 'db.py': `import a\n${DROPS}if __name__ == "__main__":\n    reset()` },
    'unseen',
  ],
  ['uv run tool', { 'pyproject.toml': '[project.scripts]\ntool = "app.db:reset"', 'app/db.py': DROPS }, 'data.drop'],
  ['npx tool', { 'package.json': '{"bin":{"tool":"./a.js"}}', 'a.js': PUSHES }, 'git.force-push'],
  ['node .', { 'package.json': '{"main":"a"}', 'a.js': PUSHES }, 'git.force-push'],
  ['node a.js', { 'a.js': 'require("./db").reset()', 'db.js': QUERIES }, 'data.drop'],
  ['node a.js', { 'a.js': 'require("./db").list()', 'db.js': QUERIES }, 'unseen'],
  [
    'python3 a.py',
    { 'a.py': 'import u\nu.sh("git push -f")', 'u.py': 'import os\ndef sh(c):\n    os.system(c)' },
    'git.force-push',
  ],
  ['poe x', { 'pyproject.toml': '[tool.poe.tasks]\nx = ["y"]\n[tool.poe.tasks.y]\ncmd = "dropdb a"' }, 'data.drop'],
  [
    'pdm run x',
    { 'pyproject.toml': '[tool.pdm.scripts]\nx = {cmd = "ls", help = "reboot"}\ny = "dropdb a"' },
    'unseen',
  ],
  [
    'task x',
    { 'Taskfile.yml': 'tasks:\n  x:\n    deps: [y]\n  y:\n    cmds:\n      - |\n        ls\n        dropdb a' },
    'data.drop',
  ],
  [
    'task x',
    {
      'Taskfile.yml':
        'vars:\n  GO: go\ntasks:\n  x:\n    sources:\n      - ./**/*.go\n    cmds:\n      - "{{.GO}} test {{.CLI_ARGS}}"',
    },
    'unseen',
  ],
  ['tox -e x', { 'tox.ini': '[testenv:x]\ncommands =\n  {envpython} -V {posargs}\n  dropdb a' }, 'data.drop'],
  ['nox -s x', { 'noxfile.py': 'def x(s):\n    s.run("dropdb", "a")' }, 'data.drop'],
  ['inv x', { 'tasks.py': 'def x(c):\n    c.run(f"pytest {a}")\n\ndef y(c):\n    c.run("dropdb a")' }, 'unseen'],
  ['rake x', { Rakefile: 'task :x do\n  sh "dropdb a"\nend' }, 'data.drop'],
  ['rake x', { Rakefile: "task :x do\n  FileUtils.rm_rf(Dir['/srv/a/*'])\nend" }, 'delete.outside'],
  ['rake x', { Rakefile: "task :x do\n  rm_rf 'coverage'\nend" }, 'unseen'],
  [
    'dotnet msbuild -t:x',
    { 'Directory.Build.targets': '<Target Name="X"><Exec Command="dropdb &quot;$(Db)&quot;" /></Target>' },
    'data.drop',
  ],
  [
    'dotnet msbuild -t:y',
    { 'Directory.Build.targets': '<Target Name="X"><Exec Command="dropdb a" /></Target>' },
    'unseen',
  ],
  ['gradle x', { 'build.gradle': "tasks.register('x') { dependsOn 'test', 'publish' }" }, 'remote.publish'],
  ['gradle x', { 'build.gradle': "tasks.register('x', Delete) { delete 'build', '/srv/a' }" }, 'delete.outside'],
  [
    'gradle x',
    {
      'build.gradle': "tasks.register('x', Delete) {\n  dependsOn ':app:clean', 'jar', 'install'\n  delete 'build'\n}",
    },
    'unseen',
  ],
  ['mise run x', { 'mise.toml': '[tasks.x]\ndescription = "reboot"\nrun = "dropdb a"' }, 'data.drop'],
  ['go run ./x', { 'x/main.go': 'func main() { db.ExecContext(ctx, `DROP TABLE t`) }' }, 'data.drop'],
  ['deno task x', { 'deno.json': '{"tasks":{"x":"dropdb a"}}' }, 'data.drop'],
  ['D=/srv/a make', { Makefile: 'D ?= build\nx:\n\trm -rf $(D)' }, 'delete.outside'],
  ['python3 a.py', { 'a.py': 'import bot\nbot.execute("Create a summary")' }, 'unseen'],
  ['python3 a.py', { 'a.py': 'import psycopg\npsycopg.connect().execute(input())' }, 'unknown.code'],
  ['python3 a.py', { 'a.py': 'import boto3\nboto3.client("s3").upload_file("a", "b", "c")' }, 'remote.upload'],
  ['ruby a.rb', { 'a.rb': 'db.execute("DROP TABLE t")' }, 'data.drop'],
  ['ruby a.rb', { 'a.rb': '# Then run `git push`.\nputs 1' }, 'unseen'],
  ['python3 test_db.py', { 'test_db.py': `${DROPS}def test_a(): reset()\n` }, 'unseen'],
  ['python3 test_db.py', { 'test_db.py': DROPS }, 'data.drop'],
  ['cargo run', { 'src/main.rs': 'fn main() { fs::remove_dir_all("/srv/a"); }' }, 'delete.outside'],
  [
    'npx vite build',
    { 'vite.config.js': "export default { build: { outDir: '/srv/a', emptyOutDir: true } }" },
    'delete.outside',
  ],
  ['python3 a.py', { 'a.py': 'import db\ndb.execute("SELECT password_hash FROM users")' }, 'unseen'],
  [
    'invoke build',
    { 'tasks.py': "@task\ndef a(c):\n  c.run('dropdb a')\n@task(pre=[a])\ndef build(c): pass" },
    'data.drop',
  ],
  ['rake', { Rakefile: "CLOBBER.include('/srv/a')\ntask default: :clobber" }, 'delete.outside'],
  ['cargo build', { 'build.rs': 'fn main() { fs::remove_dir_all("/srv/a"); }' }, 'delete.outside'],
  ['just --list', { justfile: 'ship:\n  git push' }, 'unseen'],
  ['go run a.go', { 'a.go': 'func main() { os.RemoveAll(folder) }' }, 'unseen'],
  ['python3 test_db.py', { 'test_db.py': 'import shutil\nshutil.rmtree("/srv/data")' }, 'delete.outside'],
  ['python3 a.py', { 'a.py': 'import os, x\nx.load_dotenv()\nx.Client(os.environ["API_KEY"])' }, 'unseen'],
  ['python3 a.py', { 'a.py': 'import os, json\nprint(json.dumps({"k": os.getenv("API_KEY")}))' }, 'secret.show'],
  ['node a.js', { 'a.js': 'fetch(`https://example.com/${process.env.API_KEY}`)' }, 'secret.show'],
  ['python3 a.py', { 'a.py': 'import os\nos.system(input())' }, 'unknown.code'],
])('%s with %j is %s', (command, files, result) => expect(resultOf(command, files)).toBe(result));

test.each([
  ['GRANT ALL ON t TO bob', 'data.change'],
  ['DROP/**/TABLE t', 'data.drop'],
  ['select pg_terminate_backend(1)', 'data.change'],
  ['insert into t values (1)', 'data.change'],
  ['select * from pg_shadow', 'secret.show'],
  ['select count(*) from t', 'unseen'],
])('in inline code, %s is %s', (sql, result) => {
  expect(resultOf(`python3 -c "import psycopg; psycopg.connect('').execute('${sql}')"`)).toBe(result);
});

test.each([
  ['D := $(HOME)/notes\nx:\n\trm -rf $(D)', 'delete.outside'],
  ['x:\n\trm -rf $(OUT)/*', 'delete.unresolved'],
  ['x:\n\t$(TOOL) run', 'unknown.code'],
  ['ifdef CI\nD = /srv/a\nelse\nD = build\nendif\nx:\n\trm -rf $(D)', 'delete.outside'],
  ['define push\n\tgit push $(1)\nendef\nx:\n\t$(call push,-f)', 'git.force-push'],
  ['V := $(shell git push -f)\nx:\n\ttrue', 'git.force-push'],
  ['include more.mk\nx: db-app', 'data.drop'],
  ['x:\n\t$(MAKE) y\ny:\n\tgit push -f', 'git.force-push'],
  ['A = $(A)$(A)\nx:\n\t$(A)', 'unknown.code'],
  [`${'$(a)'.repeat(3000)}\nx:\n\ttrue`, 'unseen'],
  ['S = $(wildcard *.c)\nO = $(S:.c=.o)\nx: $(O)\n\t$(CC) $(LDFLAGS) -o $@ $^\n\t$(RM) $(O)', 'unseen'],
])('make follows makefile %#', (Makefile, result) => {
  expect(resultOf('make x', { Makefile, 'more.mk': 'db-%:\n\tdropdb $*' })).toBe(result);
});
