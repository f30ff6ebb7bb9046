// Renews the list of AWS calls that only read: `node scripts/data/aws-reads.mjs`. Review the diff before committing it.
// botocore describes what each call answers. A call is listed as plain only if no part of its answer may be secret.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fromPyPI, writeData } from './sources.mjs';

const CLI_NAMES = { s3: 's3api', config: 'configservice', codedeploy: 'deploy' };
const READS =
  /^((Batch)?(Describe|Get)|List|Head|Search|Lookup|Validate|Simulate)(?![a-z])|^(FilterLogEvents|Scan|Query)$/;
/** These read, though their names do not say so. */
const ALSO_READS = new Set(['logs StartQuery']);

const SECRET_CALL = /SecretValue|Password(?!Polic)|Token(?!s|Bal|Vault)|Credential|Login|AccessDetails|KeyPair$/;
const SECRET_FIELD = new RegExp(
  `(${[
    'passw(or)?d|passphrase|passcode|secret(string|binary|value|code|hash)?|token(value)?|credential|plaintext|jwt',
    '(private|secret|access|api|auth|shared|stream|license|signing|session|master|encryption|hmac|account|application)key(value|base64|pem)?',
    'keymaterial|psk|cak|authorization(code|header)?|(activation|auth|registration)code|connection(string|properties)',
    '(signed|login|embed|authorized|download|upload|webhook)ur[li]|userdata|headervalue|customheader',
  ].join('|')})s?$`,
  'i',
);
/** Such names mark a page or a request, or name a key that stays in AWS. */
const MARKER_FIELD =
  /(next|page|pagination|continuation|client|request|idempotency|creation|change|lock|sync|forward|backward|update|previous|prev|starting|revision|version|state|result|consistency|sequence)\w*token$|(kms|encryption|master)key$/i;
const ENVIRONMENT_FIELD = /^(\w*environment(variables?|vars)?(override)?|env|envvars|(stage)?variables(overrides)?)$/i;
/** Their answers keep secrets in fields with general names. */
const HOLD_SECRETS = new RegExp(
  `^(${[
    'elasticbeanstalk DescribeConfigurationSettings|ec2 (DescribeVpnConnections|GetVpnConnectionDeviceSampleConfiguration)',
    'apigateway GetApiKeys?|appsync ListApiKeys|glue (Batch)?Get(Jobs?|JobRuns?)|emr DescribeCluster|mwaa GetEnvironment',
    'kafkaconnect DescribeConnector|lambda GetLayerVersion\\w*(?<!Policy)|appconfigdata GetLatestConfiguration',
    'apigateway(v2)? GetIntegrations?|cloudfront-keyvaluestore \\w+Keys?',
  ].join('|')})$`,
);
/** botocore marks personal data as sensitive too. These fields are only labels. */
const HARMLESS_SENSITIVE =
  /(name|description|title|tags?|label|alias|email|id|arn|type|status|comment|reason|message)s?$/i;
/** The secret fields of these come back empty, masked or encrypted, or only just after the resource was made. */
const WITHHOLD_SECRETS =
  /^(ssm GetParameter\w*|rds DescribeDB(Instances|Clusters)|elbv2 Describe(Listeners|Rules)|eks DescribeCluster)$/;

/** Every field at any depth of an answer. */
function* fieldsOf(reference, name, shapes, seen) {
  const shape = shapes[reference.shape];
  const item = shape.type === 'list' ? shapes[shape.member.shape] : shape;
  yield { name, item, sensitive: shape.sensitive || item.sensitive };
  if (seen.has(shape)) return;
  seen.add(shape);
  for (const [field, member] of Object.entries(shape.members ?? {})) yield* fieldsOf(member, field, shapes, seen);
  const inner = shape.member ?? shape.value;
  if (inner) yield* fieldsOf(inner, '', shapes, seen);
}

const isText = ({ type, enum: choices }) => (type === 'string' && !choices) || type === 'blob' || type === 'map';
const isPairs = ({ type, members = {} }) => type === 'map' || 'value' in members || 'Value' in members;

/** `plain`, `secret`, or nothing where the shapes leave a doubt. */
function kindOf(service, { name, input, output }, shapes) {
  const call = `${service} ${name}`;
  if (!READS.test(name) && !ALSO_READS.has(call)) return undefined;
  if (WITHHOLD_SECRETS.test(call)) return 'plain';
  const fields = output ? [...fieldsOf(output, '', shapes, new Set())] : [];
  const isCursor = (field) => /^token$/i.test(field) && shapes[input?.shape]?.members[field] && name.startsWith('List');
  const holdsSecret = ({ name: field, item }) =>
    ((isText(item) || isPairs(item)) && SECRET_FIELD.test(field) && !MARKER_FIELD.test(field) && !isCursor(field)) ||
    (isPairs(item) && ENVIRONMENT_FIELD.test(field));
  if (SECRET_CALL.test(name) || HOLD_SECRETS.test(call) || fields.some(holdsSecret)) return 'secret';
  const isInDoubt = ({ name: field, item, sensitive }) =>
    item.streaming ||
    (sensitive && field !== '' && !HARMLESS_SENSITIVE.test(field) && !MARKER_FIELD.test(field) && !item.enum);
  return fields.some(isInDoubt) ? undefined : 'plain';
}

const { folder, version } = fromPyPI('botocore');
const lists = { plain: {}, secret: {} };
for (const entry of readdirSync(join(folder, 'data'), { withFileTypes: true }).filter((each) => each.isDirectory())) {
  const service = CLI_NAMES[entry.name] ?? entry.name;
  const versions = join(folder, 'data', entry.name);
  const model = join(versions, readdirSync(versions).sort().at(-1), 'service-2.json.gz');
  const { operations, shapes } = JSON.parse(gunzipSync(readFileSync(model)));
  for (const [name, operation] of Object.entries(operations)) {
    const list = lists[kindOf(service, { ...operation, name }, shapes)];
    if (list) list[service] = `${list[service] ?? ''} ${name}`.trimStart();
  }
}
writeData('programs/infrastructure/clouds/aws-reads.json', {
  source: `Made by scripts/data/aws-reads.mjs from botocore ${version} (Amazon.com, Inc., Apache-2.0)`,
  ...lists,
});
