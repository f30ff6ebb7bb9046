import {
  actsWithAnyOptions,
  changeData,
  does,
  hasWord,
  inert,
  mayRun,
  means,
  program,
  runProject,
  subcommand,
  text,
  unknown,
  valued,
} from '../../../spec/index.ts';
import { subcommandClaims } from '../../../words/task-names.ts';
import { changesData, installs } from '../shared/outward.ts';
import { loaded, loadsProject, runs, serves } from '../shared/project.ts';

// Tools that keep a project's database schema.

const drops = changesData('drop', { '-f -y --force --yes --all --skip-seed --skip-generate': inert });
const changes = changesData('change', { '--name': text, '--skip-seed --skip-generate --create-only': inert });

export const prisma = program('prisma', {
  sharedOptions: { '--schema --config': loaded },
  subcommands: {
    'generate validate format init version': runs({ '--watch --check --no-engine': inert }),
    studio: serves('--hostname', { '-p --port': text }),
    migrate: subcommand({
      subcommands: {
        'status diff': runs({
          '--script': inert,
          '--shadow-database-url': valued(() => changeData('drop', 'the shadow database')),
        }),
        'dev deploy resolve': changes,
        reset: drops,
      },
    }),
    db: subcommand({
      subcommands: {
        pull: runs({ '--print': inert }),
        'push seed execute': changesData('change', {
          '--force-reset --accept-data-loss': means(changeData('drop', 'prisma db push')),
        }),
      },
    }),
  },
  // It loads `prisma.config.ts`.
  startup: loadsProject,
  examples: { 'prisma migrate reset --force': [runProject('prisma'), changeData('drop', 'prisma migrate reset')] },
});

export const drizzle = program('drizzle-kit', {
  sharedOptions: { '--config': loaded },
  subcommands: {
    'generate check up export pull introspect': runs({ '--custom': inert, '--name --dialect --schema': text }),
    studio: serves('--host', { '--port': text }),
    'push push:pg push:mysql push:sqlite migrate': changes,
    drop: drops,
  },
  examples: { 'drizzle-kit push': [changeData('change', 'drizzle-kit push')] },
});

export const knex = program('knex', {
  sharedOptions: { '--knexfile': loaded, '--env -x': text },
  subcommands: {
    'migrate:make migrate:list migrate:status migrate:currentVersion seed:make init': runs(),
    'migrate:latest migrate:up migrate:unlock seed:run': changes,
    'migrate:rollback migrate:down': drops,
  },
  examples: { 'knex migrate:rollback --all': [changeData('drop', 'knex migrate:rollback')] },
});

export const sequelize = program('sequelize sequelize-cli', {
  sharedOptions: { '--config': loaded, '--env --name --attributes': text },
  subcommands: {
    'init db:migrate:status migration:generate model:generate seed:generate': runs(),
    'db:create db:migrate db:seed db:seed:all': changes,
    'db:drop db:migrate:undo db:migrate:undo:all db:seed:undo db:seed:undo:all': drops,
  },
  examples: { 'sequelize db:drop': [changeData('drop', 'sequelize db:drop')] },
});

export const typeorm = program('typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm', {
  sharedOptions: { '-d --dataSource': loaded },
  subcommands: {
    'migration:create migration:generate migration:show migration:list schema:log': runs(),
    'migration:run migration:up schema:sync schema:update query': changes,
    'migration:revert migration:down migration:fresh schema:drop schema:fresh': drops,
  },
  examples: { 'typeorm schema:drop': [changeData('drop', 'typeorm schema:drop')] },
});

export const rustMigrations = program('diesel sqlx', {
  sharedOptions: { '--database-url --source': text },
  subcommands: {
    'print-schema prepare': runs({ '--check --workspace': inert }),
    setup: changes,
    'database db': subcommand({ subcommands: { 'create setup': changes, 'drop reset': drops } }),
    'migration migrate': subcommand({
      subcommands: { 'add generate info list pending': runs({ '-r': inert }), run: changes, 'revert redo': drops },
    }),
  },
  examples: { 'diesel database reset': [changeData('drop', 'diesel database reset')] },
});

export const standaloneMigrations = program('flyway liquibase dbmate goose', {
  // Options that give the connection come first, and one call may name several commands.
  ...does(
    (words, call) =>
      words.map((word) => {
        if (/^(clean|drop|undo|down|reset|redo|rollback)/.test(word.text)) return changeData('drop', call.name);
        if (/^(migrate|up|baseline|repair|load)/.test(word.text)) return changeData('change', call.name);
        return /^(info|validate|status|history)$/.test(word.text) ? runProject(call.name) : unknown('operand', word);
      }),
    { '-url -user -locations -configFiles -changelog-file -dir': text, '-verbose': inert },
  ),
  syntax: 'words',
  examples: { 'flyway -url=x clean': [changeData('drop', 'flyway')] },
});

/** Their commands are not described one by one, so only those that plainly change nothing are understood. */
export const otherMigrations = program(
  `aerich doctrine-migrations dotnet-fm graphile-migrate kysely migrate-mongo node-pg-migrate phinx piccolo ridgepole
  sea-orm-cli sequel sqitch sql-migrate yoyo`,
  {
    ...actsWithAnyOptions((target, call, words) => {
      if (words.length === 1 && hasWord(words, /^(status|history|heads|list)$/)) return runProject(call.name);
      const changes =
        hasWord(words, /^(up|upgrade|forwards|deploy|migrate|(--)?apply|-m)$/) && changeData('change', target);
      return [unknown('program', call.program), subcommandClaims('migrate', words) || changes, mayRun(words)];
    }),
    examples: {
      'aerich history': [runProject('aerich')],
      'phinx rollback': [unknown('program', 'phinx'), changeData('drop', 'rollback')],
    },
  },
);

export const dbt = program('dbt', {
  sharedOptions: { '-s -t --select --exclude --target --threads': text, '--project-dir --profiles-dir': loaded },
  subcommands: {
    'parse ls list': runs(),
    deps: installs('dbt'),
    'run build seed snapshot run-operation': changesData('change', {
      '-f --full-refresh': means(changeData('drop', 'incremental models')),
    }),
  },
  examples: { 'dbt run -s orders': [changeData('change', 'dbt run')] },
});
