import {
  type Act,
  callService,
  changeRemote,
  flag,
  harmless,
  means,
  network,
  program,
  read,
  secret,
  text,
  unknown,
  valued,
  WORDS,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import {
  changesService,
  client,
  isDry,
  mayQuery,
  otherHost,
  picksEnvironment,
  queries,
  showsSecrets,
  signsIn,
  staysLocal,
} from '../remote.ts';
import { copies } from './storage.ts';

const AWS = callService('aws');

/** The API's reads. The list is long, so it is loaded on first use. */
const calls = (): typeof import('./aws-reads.json') => require('./aws-reads.json');

/** Commands that print credentials and are not reads of the API. */
const MAKES_SECRETS = [
  'ecr(-public)? get-login(-password)?|eks get-token|codeartifact login|sts assume-\\S+|kms decrypt',
  'rds generate-db-auth-token|s3 presign|configure (export-credentials|get(?! (region|output)$))',
].join('|');

/** A value may name a file whose content is sent. */
const parameter = valued((word) => {
  const file = /fileb?:\/\/(.*)/s.exec(word.text)?.[1];
  return file !== undefined && read(withText(word, file));
});

const OPTIONS = {
  ...harmless(`--all-regions --descending --follow --force --human-readable --include-deleted --no-cli-pager --no-paginate
    --no-progress --no-sign-request --only-attached --only-show-errors --quiet --recursive --start-from-head --summarize`),
  [`--alarm-names --auto-scaling-group-names --bucket --certificate-arn --cluster --cluster-name --clusters --color
    --db-cluster-identifier --db-instance-identifier --delimiter --dimensions --end-time --exclude --expression-attribute-values
    --filter --filter-expression --filter-pattern --filters --format --function-name --granularity --group-by --group-ids
    --group-name --hosted-zone-id --id --image-ids --include --index-name --instance-id --instance-ids --key
    --key-condition-expression --key-id --limit --load-balancer-arn --log-group-name --log-group-name-prefix --log-stream-name
    --max-items --max-keys --max-results --metric-name --metrics --name --names --namespace --order-by --output --owners
    --page-size --path --period --policy-arn --policy-name --prefix --profile --query-id --query-string --queue-url --region --repository-name
    --resource-arn --role-name --scope --secret-id --service-name --services --since --stack-name --start-time --starting-token
    --statistics --subnet-ids --table-name --target-group-arn --task-definition --tasks --time-period --topic-arn --user-name
    --version-id --volume-ids --vpc-id --vpc-ids`]: parameter,
  '--query': valued(picksEnvironment),
  '--endpoint-url': otherHost,
  '--with-decryption --include-value --include-values --debug': means(secret('show', 'decrypted values')),
  '--no-dry-run': means(changeRemote('change', 'ec2')),
};

/** The CLI writes the API's `DescribeDBInstances` as `describe-db-instances`. */
function isListed(list: Readonly<Record<string, string>>, [service, command]: readonly Word[]): boolean {
  if (!service || !command || !Object.hasOwn(list, service.text) || !/^[a-z\d-]+$/.test(command.text)) return false;
  return ` ${list[service.text]} `.toLowerCase().includes(` ${command.text.replaceAll('-', '')} `);
}

const READING_VERB = /^((batch-)?(describe|get)|list|head|search|lookup|validate|simulate)(-|$)/;

const callsApi: Act = (target, call, words) => {
  if (isListed(calls().secret, words)) return showsSecrets(target, call, words);
  const verb = words[1]?.text ?? '';
  // Calls that return a body save it in their last operand.
  const saved = verb.startsWith('get-') && words.slice(2).at(-1);
  const saves = saved && [write(saved), network('*', 'read')];
  if (isListed(calls().plain, words)) return [AWS, saves];
  return READING_VERB.test(verb) ? [mayQuery(target, call, words), saves] : changesService(target, call, words);
};

/** A waiter only repeats a read, and prints nothing. */
const OWN_READS = 's3 ls|logs tail|\\S+ wait';

const commands = client(
  [
    ['help|\\S+ help$|\\S+ \\S+ help$|configure (list|list-profiles|get (region|output)$)|', staysLocal],
    [MAKES_SECRETS, showsSecrets],
    ['configure|sso (login|logout)|login', signsIn],
    ['s3 (cp|mv|sync)', copies(2)],
    [OWN_READS, queries],
    ['\\S+ \\S+', callsApi],
  ],
  OPTIONS,
  { options: '--dry-run --dryrun', commands: /^(s3 (cp|mv|rm|sync)|ec2 \S+)( |$)/ },
);

export const aws = program('aws', {
  ...commands,
  variables: {
    [`AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_DEFAULT_REGION AWS_DEFAULT_OUTPUT AWS_ACCESS_KEY_ID
      AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_MAX_ATTEMPTS AWS_RETRY_MODE AWS_EC2_METADATA_DISABLED`]: text,
  },
  options: { ...commands.options, '--dry-run --dryrun': isDry, '--delete': flag('deletes') },
  operands: WORDS,
  effects: (args, call) => [
    commands.effects?.(args, call),
    args.deletes &&
      !(args.isDry && args.words[0]?.text === 's3') &&
      changeRemote('delete', 'whatever the source lacks'),
  ],
  examples: {
    'aws --profile dev ec2 describe-instances --instance-ids i-1 i-2': [AWS],
    'aws ecr get-login-password': [AWS, secret('show', 'ecr get-login-password')],
    'aws codepipeline list-webhooks': [AWS, secret('show', 'codepipeline list-webhooks')],
    'aws apigateway get-anything': [AWS, unknown('subcommand', 'apigateway get-anything')],
    'aws s3 rm s3://a --recursive --dryrun': [AWS],
    'aws s3 cp a.txt s3://b/': [AWS, read('a.txt', { recursive: true }), changeRemote('upload', 's3://b/')],
    'aws ec2 terminate-instances --instance-ids i-1': [AWS, changeRemote('delete', 'ec2 terminate-instances')],
  },
});
