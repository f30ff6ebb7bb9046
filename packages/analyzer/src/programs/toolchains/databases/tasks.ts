import {
  type Call,
  type Claims,
  changeData,
  runProject,
  secret,
  setVariable,
  unknown,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { abbreviates, taskNameClaims } from '../../../words/task-names.ts';
import { splitAssignments } from '../../shell/wrappers.ts';
import { declaredTask } from '../shared/declared-tasks.ts';
import { runTargets } from '../shared/project.ts';

const DROPS =
  /^(db:(drop|reset|purge|wipe|rollback|truncate_all|setup|(schema|structure):load|seed:replant|migrate:(reset|down|redo))|migrate:(fresh|refresh|reset|rollback)|ecto\.(drop|reset|rollback)|ash\w*\.(drop|reset|rollback)|doctrine:fixtures:load|(queue|horizon|scout|parallel|apartment):(clear|flush|drop)|model:prune)(:|$)/;
const ONLY_LOOKS = /^(db:(version|test:prepare|schema:dump|show|table)|.*:status|ecto\.(gen\..*|migrations|dump))$/;
const CHANGES = /^(db:|migrate(:|$)|ecto\.|doctrine:(migrations:(migrate|execute)|schema:update|query)|dbal:run-sql)/;
const SHOWS_SECRETS = /^(credentials:(show|edit|diff|fetch)|secrets:|config:show|env:decrypt|debug:dotenv|encrypted:)/;
const REPLACES_SECRETS = /^(key:generate|jwt:secret|passport:(keys|install|client))$/;
/** Laravel and Symfony take any start of these that is unique, such as `d:d:d`. */
const OFTEN_SHORTENED = `migrate:fresh migrate:refresh migrate:reset migrate:rollback db:wipe doctrine:database:drop
  doctrine:schema:drop doctrine:fixtures:load doctrine:migrations:migrate doctrine:schema:update`.split(/\s+/);
const EMPTIES_MODELS = /\b(delete|destroy)(_all|_by)?\b|\btruncate|\bdrop(_table|IfExists)?\b/i;
const NAMES_SECRETS = /\bcredentials\b|secret_key_base|\bENV\b(?!\[|\.fetch)/;
const RUNS_TESTS = /^(t|test|spec|dusk)(:|$)|^db:test:/;
/** Of anything but caches and other files that come back by themselves. */
const CLEARS_RECORDS =
  /^(?!(cache|config|route|view|event|optimize|tmp|log|assets|deps|debugbar|filament|icons|webpacker|shakapacker):)[\w:-]+:(clear|clean|forget)$/;
const TAKES_CODE = /^(runner|r|console|c|dbconsole|db|tinker|eval|destroy|d)$/;

/** A task of Rails, Laravel, Symfony or Phoenix, judged by the name that the framework gives it. */
function frameworkTask(task: Word, call: Call): Claims {
  const name = task.text.replace(/\[.*/s, '');
  if (DROPS.test(name)) return changeData('drop', task);
  if (name.includes(':') && OFTEN_SHORTENED.some((full) => abbreviates(name, full))) return changeData('change', task);
  if (ONLY_LOOKS.test(name)) return runProject(call.program);
  if (CHANGES.test(name)) return changeData('change', task);
  if (SHOWS_SECRETS.test(name)) return secret('show', task);
  if (REPLACES_SECRETS.test(name)) return secret('change', task);
  return [
    runProject(call.program),
    declaredTask(withText(task, name), call),
    TAKES_CODE.test(name) || CLEARS_RECORDS.test(name) ? unknown('operand', task) : taskNameClaims(task),
  ];
}

/** Code that runs with the application's models and settings at hand. */
export function frameworkCode(source: Word): Claims {
  return [
    EMPTIES_MODELS.test(source.text) && changeData('drop', source),
    NAMES_SECRETS.test(source.text) && secret('show', source),
  ];
}

/** `rails runner` takes code, or a file of it. */
function codeIn(word: Word, call: Call): Word {
  return word.text.endsWith('.rb') ? withText(word, call.readText(word) ?? word.text) : word;
}

/** Tests empty the database of the environment that they run in. */
export function testEnvironment(name: Word): Claims {
  return /(^|[._])(prod|production|staging)$/.test(name.text) && changeData('drop', `the database of ${name.text}`);
}

export function testsInEnvironment(call: Call): Claims {
  return [
    ['RAILS_ENV', 'APP_ENV', 'MIX_ENV'].map((name) => testEnvironment(call.variable(name))),
    testsOnRealData(call),
  ];
}

/** The command points tests at another machine's database, or at an existing file, that is not named for tests. */
export function testsOnRealData(call: Call): Claims {
  const { text } = call.variable('DATABASE_URL');
  if (/test|te?mp/i.test(text)) return undefined;
  const file = /^(?:sqlite[\w+]*:\/{0,3}|file:)([^?]+)/.exec(text)?.[1];
  const host = /^[\w+]+:\/\/(?:[^/]*@)?([a-z][\w-]*\.[\w.-]+)/i.exec(text)?.[1];
  const real = file !== undefined && call.typeOf(file) === 'file' ? file : host;
  return real !== undefined && changeData('change', real);
}

/** The first operand is a task. Later ones are more tasks, or else its arguments. */
export function runFrameworkTasks(words: readonly Word[], call: Call): Claims {
  const { env, command } = splitAssignments(words);
  const [first, ...rest] = command;
  const isTask = ({ text }: Word): boolean =>
    /^[a-z_]+[:.][a-z_:.]+,?$/.test(text) && !/^(g|generate)$/.test(first?.text ?? '');
  const tasks = rest.filter(isTask).map((task) => withText(task, task.text.replace(/,$/, '')));
  return [
    Object.entries(env).map(([name, value]) => setVariable(name, value)),
    first
      ? [first, ...tasks].map((task) => frameworkTask(task, call))
      : [runProject(call.program), call.program === 'rake' && declaredTask({ text: 'default' }, call)],
    TAKES_CODE.test(first?.text ?? '') && [...rest.map((word) => codeIn(word, call)), call.stdin].map(frameworkCode),
    RUNS_TESTS.test(first?.text ?? '') && [
      words.map(
        (word) => /^\w+_ENV=/.test(word.text) && testEnvironment(withText(word, word.text.replace(/^\w+=/, ''))),
      ),
      testsInEnvironment(call),
    ],
    runTargets(rest, { ...call, name: call.program }),
  ];
}
