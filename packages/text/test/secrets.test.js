import { describe, expect, test } from 'vitest';
import { createRedactor, secretsInArguments, secretsInFile, secretsOfVariable, shortenSafely } from '../src/index.ts';

const RANDOM = 'k7Qp2Zx9Lm4Vt8Rb3Nc6';
const TOKEN = ['gh', 'p_', RANDOM, RANDOM].join('');
const own = createRedactor([]);
const valuesOf = (secrets) => [...new Set(secrets.map(({ value }) => value))];

describe('output', () => {
  test.each([
    [`user\\n${TOKEN}\\n`, 'user\\n[REDACTED]\\n'],
    [`\x1b[31m\x1b[K${TOKEN.slice(0, 4)}\x1b[m\x1b[K${TOKEN.slice(4)} x`, '\x1b[31m\x1b[K[REDACTED] x'],
    [`notes_${TOKEN}.txt`, 'notes_[REDACTED].txt'],
    ['Engine(postgresql+psycopg2://app:s3c$r&t!@db/shop)', 'Engine(postgresql+psycopg2://app:[REDACTED]@db/shop)'],
    ['mysql+pymysql://app:%40bc#1@/shop', 'mysql+pymysql://app:[REDACTED]@/shop'],
    ['mssql+pyodbc://app@corp:Ab/c+1=@db', 'mssql+pyodbc://app@corp:[REDACTED]@db'],
    [`{"access_token": "${RANDOM}", "id": "${RANDOM}"}`, `{"access_token": "[REDACTED]", "id": "${RANDOM}"}`],
    [`  password: ${RANDOM}`, '  password: [REDACTED]'],
    [`STRIPE_KEY=${RANDOM}`, 'STRIPE_KEY=[REDACTED]'],
  ])('%j is redacted', (text, shown) => expect(own.redact(text)).toBe(shown));

  test.each([
    'function sign(key: Uint8Array, token: X509Certificate, password: string) {}',
    `{"key": "${RANDOM}", "NextToken": "${RANDOM}", "password": "Enter your password"}`,
    'postgresql://app:***@db postgres://app:${PASSWORD}@db postgres://{user}:{password}@{host}',
    'ssh://git@example.com:22/a.git https://registry.example.com:4873/@scope/name',
    'SORT_KEY=name API_KEY=$API_KEY TOKEN_FILE=/run/a1b2c3d4e5 PASSWORD=',
  ])('%s stays', (text) => expect(own.redact(text)).toBe(text));

  describe('that lists variables', () => {
    const variables = [
      { name: 'DB_PASSWORD', value: '@' },
      { name: 'LOG_LEVEL', value: 'debug2' },
    ];
    test.each([
      '    - name: DB_PASSWORD\n      value: @\n    - name: SECRET_NAME\n      value: db-1a2b3c\n',
      "- name: db.password\r\n  value: '@'\r\n",
      JSON.stringify(variables, null, 4),
      JSON.stringify({ applied: JSON.stringify(variables) }),
      '{\n  "ParameterKey": "DbPassword",\n  "ParameterValue": "@"\n}',
      '    Environment:\n      DB_PASSWORD:  @\n      API_TOKEN:    <set to the key token in secret api>  Optional: false\n',
      'Data\n====\nDB_PASSWORD:\n----\n@\n',
      '<missing>  2 days ago  ENV DB_PASSWORD=@  0B\n',
      '[Service]\nEnvironment="DB_PASSWORD=@"\n',
    ])('%j hides the value, however it is cut', (listing) => {
      const [text, shown] = ['swordfish', '[REDACTED]'].map((value) => listing.replace('@', value));
      expect(own.redact(text)).toBe(shown);
      const stream = own.stream();
      expect([...text].map(stream.write).join('') + stream.end()).toBe(shown);
    });

    test.each(['data:\n  STRIPE_KEY: @\n', '{\n  "SMTP_PASS": "@",\n}'])(
      '%j hides a value that is no plain word',
      (listing) => expect(own.redact(listing.replace('@', 'hunter2'))).toBe(listing.replace('@', '[REDACTED]')),
    );

    test.each([
      '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password\n      name: db-1a2b3c\n',
      '- name: DB_PASSWORD\n  value: {{ .Values.db1.password }}\n- key: node-key\n  value: gpu4a100\n',
      'const env = {\n  API_KEY: z.string().min(1),\n  JWT_SECRET: config.v2Secret,\n  RESET_PASSWORD: "reset_password",\n};',
      'const header = { name: "x-api-key", value: apiKey };',
      '  POSTGRES_PASSWORD: postgres\n  GH_TOKEN: ${{ secrets.GH_TOKEN }}\n  SECRET_KEY: SecretStr\n',
    ])('%j stays', (text) => expect(own.redact(text)).toBe(text));
  });

  test('a known value is found in pieces, in another letter case and in any spelling', () => {
    const { redact } = own.with([RANDOM, 'pä ss&"wörd']);
    const spellings = [
      RANDOM.slice(3, 15),
      RANDOM.toLowerCase(),
      'p%C3%A4+ss%26%22w%C3%B6rd',
      'p\\u00e4 ss&\\"w\\u00f6rd',
    ];
    for (const text of spellings) expect(redact(`<${text}>`)).toBe('<[REDACTED]>');
  });

  test('an everyday word that is also a password stays, but for its own place', () => {
    const { redact } = own.with([{ value: 'postgres', label: '-p' }]);
    expect(redact('postgres is up; mysql -ppostgres')).toBe('postgres is up; mysql -p[REDACTED]');
  });

  test('thousands of values are all found', () => {
    const values = Array.from(
      { length: 5000 },
      (_, index) => `${RANDOM.slice(0, 6)}${(index * 7919 + 1e9).toString(36)}Z`,
    );
    expect(own.with(values).redact(values.join(' '))).toBe(values.map(() => '[REDACTED]').join(' '));
  });
});

test.each([
  ['acmectl destroy-everything', 'destroy-everything', 'acmectl destroy-everything'],
  ['git push --force', '--force', 'git push --force'],
  [`ls; rm -rf src # ${RANDOM}`, `; rm -rf src # ${RANDOM}`, 'ls; rm -rf src # [REDACTED]'],
  [`rm -r /tmp/${RANDOM}/../../home`, `/tmp/${RANDOM}/../../home`, 'rm -r /tmp/[REDACTED]/../../home'],
])('a value that poses as a secret does not hide what %s does', (command, value, shown) => {
  expect(own.with([value]).redactCode(command)).toBe(shown);
});

test('nor does a line that poses as a listed value', () => {
  const script = 'DB_PASSWORD:\n----\nreboot\n';
  expect(own.redactCode(script)).toBe(script);
});

test('a text is shortened after its secrets have gone', () => {
  const address = `https://a:${RANDOM.repeat(5)}@example.com/a.git`;
  expect(shortenSafely(address, 100)).toBe('https://a:[REDACTED]@example.com/a.git');
  expect(shortenSafely(`${'a '.repeat(45)}${RANDOM}`, 100)).toBe(`${'a '.repeat(45)}…`);
});

test.each([
  ['DB_PWD', 'two words', ['two words']],
  ['DATABASE_URL', 'postgres://app:pa ss@db.example.com/shop', ['pa ss']],
  ['DATABASE_URL', 'postgres://localhost/shop_development', []],
  ['WEBHOOK_URL', `https://example.com/hooks/${RANDOM}`, [RANDOM]],
  ['API_KEY', 'true', []],
  ['key', 'user_name', []],
  ['MODE', RANDOM, []],
])('%s=%s holds %j', (name, value, secrets) => expect(valuesOf(secretsOfVariable(name, value))).toEqual(secrets));

test.each([
  [['--db-password', 'a b'], ['a b']],
  [['-d', 'user=ana&password=swordfish&next=1'], ['swordfish']],
  [['--set', 'db.password=swordfish'], ['swordfish']],
  [['--no-password', 'shop', '--secret', 'db-login', '--key', 'name'], []],
  [['-c', 'TOKEN=abc acmectl destroy'], ['abc']],
])('the arguments %j hold %j', (args, secrets) => expect(valuesOf(secretsInArguments(args))).toEqual(secrets));

test.each([
  '\uFEFFDB_PASSWORD=swordfish\r\nPORT=3000\r\n',
  'export DB_PASSWORD="swordfish" # the staging one\n\nMODEL=gpt-4o-mini\nADMIN=ana@example.com\n',
  'DB_PASSWORD = swordfish # the staging one\nAPI_KEY=\nURL=http://localhost:3000/api\n',
  'database:\n  host: db\n  password: swordfish\n',
  '{\n  "db": { "password": "swordfish", "port": 5432 }\n}\n',
  'machine example.com login ana password swordfish\n',
  'db:5432:shop:ana:swordfish\n',
  'set -gx DB_PASSWORD swordfish\n',
  '<server><password>swordfish</password></server>\n',
  'swordfish\n',
])('the secret file %j holds one secret', (text) => expect(valuesOf(secretsInFile(text, true))).toEqual(['swordfish']));
