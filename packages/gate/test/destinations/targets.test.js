import { removeTempFolders, writeFiles } from '@shellgate/test-support/folders';
import { missing } from '@shellgate/test-support/needs';
import { afterAll, describe, expect, test } from 'vitest';
import { kubeconfig, machine, TOKEN } from './support.js';

afterAll(removeTempFolders);

const policy = { rules: [{ action: 'ask', target: 'prod*' }] };
const home = {
  '.kube/config': kubeconfig('live'),
  '.kube/other': kubeconfig('dev', { dev: 'kind-dev', live: 'shadow' }),
  '.kube/bare': kubeconfig('', { extra: 'extra-1' }),
  '.aws/config': `[default]\nregion=a\n[profile prod]\nrole_arn = arn:aws:iam::111122223333:role/a\naws_secret_access_key=${TOKEN}\n`,
  '.config/gcloud/active_config': 'work',
  '.config/gcloud/configurations/config_work': '[core]\r\nproject = shop-dev\r\n',
  '.config/gcloud/configurations/config_live': '[core]\nproject = shop-prod\n',
  '.azure/azureProfile.json': `\uFEFF${JSON.stringify({
    subscriptions: [
      { id: 'aaaa-1', name: 'Dev', isDefault: true },
      { id: 'bbbb-2', name: 'Production EU', isDefault: false },
    ],
  })}`,
  '.pg_service.conf': `[live]\nhost=db.prod\npassword=${TOKEN}\n`,
  '.my.cnf': `[client]\nhost = sql.prod\npassword = ${TOKEN}\n`,
};
const files = {
  'infra/.terraform/environment': 'prod',
  '.env': `DATABASE_URL="postgres://app:${TOKEN}@db.staging:5432/shop"\n`,
};

/** By target, with `?` for one that cannot be resolved. */
const TARGETS = {
  'prod-eu': [
    'kubectl apply -n staging -f k8s.yaml',
    'kubectl get pods',
    'kubectl exec web -- ls --context staging',
    'kubectl --context staging --cluster prod-eu delete pod a',
    'kubectl --context staging -s https://api.prod-eu.invalid:6443 get pods',
    'kubectl get pods -l --context=staging',
    'helm upgrade --install shop ./chart -n staging',
    'kubectl config set-context --current --namespace=a && kubectl get pods',
  ],
  'staging-1': [
    'kubectl --context=staging apply -f k8s.yaml',
    'kubectl delete pods --all --context staging',
    'kubectl config use-context staging && kubectl apply -f k8s.yaml',
    'helm upgrade --install --kube-context staging shop ./chart',
    'HELM_KUBECONTEXT=staging helm list',
  ],
  prod: [
    'aws --profile prod s3 ls',
    'AWS_PROFILE=prod aws s3 ls',
    'export AWS_PROFILE=prod; aws s3 ls',
    'env AWS_PROFILE=prod aws s3 ls',
    'AWS_PROFILE=dev aws s3 ls --profile=prod',
    'cd infra && terraform apply',
    'terraform -chdir=infra plan',
    'TF_WORKSPACE=prod terraform apply',
    'terraform workspace select prod && terraform apply',
    'terraform workspace select dev && terraform -chdir=infra apply',
  ],
  default: ['aws s3 ls', '(export AWS_PROFILE=prod); aws s3 ls', 'terraform apply'],
  dev: ['cd infra && terraform workspace select dev && terraform apply'],
  'shop-dev': ['gcloud run deploy api', 'gsutil ls'],
  'shop-prod': [
    'gcloud run deploy api --project shop-prod',
    'CLOUDSDK_CORE_PROJECT=shop-prod gcloud run deploy api',
    'gcloud --configuration live run deploy api',
    'gcloud config set project shop-prod && gcloud run deploy api',
    'gcloud config configurations activate live && gcloud run deploy api',
    'gcloud projects delete shop-prod',
    'bq --project_id=shop-prod ls',
  ],
  Dev: ['az group list'],
  'Production EU': [
    'az group delete -n a --subscription bbbb-2',
    'az account set -s "production eu" && az group list',
    'az vm stop --ids /subscriptions/bbbb-2/resourceGroups/a',
  ],
  'db.prod': [
    "psql -h db.prod -c 'select 1'",
    "psql -Ath DB.PROD -c 'select 1'",
    "PGHOST=db.prod psql -c 'select 1'",
    "psql -h localhost postgres://app:pw@db.prod:5432/shop -c 'select 1'",
    "psql 'postgres://localhost/shop?host=db.prod' -c 'select 1'",
    "psql 'host=db.prod dbname=shop' -c 'select 1'",
    "PGSERVICE=live PGHOST=localhost psql -c 'select 1'",
    'DATABASE_URL=postgres://db.prod/shop npx prisma migrate deploy',
    'redis-cli -u redis://:pw@db.prod:6379 get a',
    "mongosh mongodb+srv://db.prod/shop --eval 'db.a.find()'",
    'dropdb -h db.prod shop',
  ],
  'sql.prod': ["mysql -e 'select 1'", "MYSQL_HOST=other mysql -e 'select 1'"],
  'db.staging': ['npx prisma migrate deploy'],
  localhost: ["psql shop -c 'select 1'", "mysql -h 127.0.0.1 -e 'select 1'", 'redis-cli ping'],
  '?': [
    'kubectl --context "$C" get pods',
    'kubectl get pods $MORE',
    'kubectl apply --unheard-of --context staging',
    'kubectl -s https://elsewhere.invalid get pods',
    'kubectl config use-context staging; kubectl get pods',
    'kubectl config set-context staging --cluster prod-eu && kubectl --context staging get pods',
    'kubectx staging && kubectl get pods',
    'aws eks update-kubeconfig --name a && kubectl get pods',
    'cp ~/.kube/other ~/.kube/config && kubectl --context staging get pods',
    'echo a > mine && kubectl --kubeconfig mine get pods',
    'sudo kubectl get pods',
    'ssh box kubectl get pods',
    'flux reconcile source git a',
    'aws s3 ls --prof prod',
    'AWS_PROFILE=prod; aws s3 ls',
    'test -f a && export AWS_PROFILE=prod; aws s3 ls',
    'AWS_PROFILE=dev AWS_ACCESS_KEY_ID=a aws s3 ls',
    'source .env && aws s3 ls',
    'aws-vault exec prod -- aws s3 ls',
    'terraform workspace select "$W" && terraform apply',
    'rm -rf infra/.terraform && terraform -chdir=infra apply',
    'pulumi up',
    'psql "$OTHER_URL" -c \'select 1\'',
    "psql -h a,b -c 'select 1'",
    "psql -c '\\c shop app db.prod'",
  ],
};

describe('the target in force', () => {
  const { destinations, evaluate } = machine({ home, files, policy });
  const rows = Object.entries(TARGETS).flatMap(([name, commands]) => commands.map((command) => [command, name]));

  test.each(rows)('%s: %s', async (command, name) => {
    const [found] = await destinations(command);
    expect(found.name ?? '?').toBe(name);
    expect(JSON.stringify((await evaluate(command)).verdict)).not.toContain(TOKEN);
  });

  test.each(['kubectl config get-contexts', 'helm repo update', 'terraform fmt', 'ls'])(
    '%s has none',
    async (command) => expect(await destinations(command)).toEqual([]),
  );
});

test('inherited variables count, without their credentials', async () => {
  const variables = { AWS_PROFILE: 'prod', DATABASE_URL: `postgres://app:${TOKEN}@db.prod/shop?sslmode=require` };
  const { destinations, judge } = machine({ home, policy, variables });
  expect(await destinations('aws s3 ls')).toEqual([{ kind: 'profile', name: 'prod', alias: '111122223333' }]);
  expect((await destinations('psql "$DATABASE_URL" -c "select 1"'))[0].name).toBe('db.prod');
  expect((await destinations('env -u AWS_PROFILE aws s3 ls'))[0].name).toBeUndefined();
  expect((await judge('terraform plan')).reason).toContain('with the AWS profile `prod`');
  expect((await judge('aws s3 ls', {}, { env: { AWS_PROFILE: 'dev' } })).verdict).toBe('GREEN');
});

test('a settings file that cannot be read resolves nothing, and is not quoted', async () => {
  const { judge, home: folder } = machine({ home, policy });
  writeFiles(folder, { '.kube/config': `current-context: staging\nusers: [{token: ${TOKEN}\n: :` });
  const verdict = await judge('kubectl get pods');
  expect(verdict.reason).toBe(
    '`kubectl get` would reach a cluster that cannot be resolved, so it needs a person under the policy.',
  );
});

test('a plain read is resolved only for a policy that asks', async () => {
  const { destinations, judge } = machine({ home });
  expect(await destinations('kubectl get pods')).toEqual([]);
  expect((await judge('kubectl apply -f k8s.yaml')).reason).toContain('on the cluster `prod-eu` (context `live`)');
});

describe.skipIf(missing('kubectl', 'bash'))('the cluster (needs kubectl)', { timeout: 120_000 }, () => {
  test.each([
    'kubectl @',
    'kubectl @ --context staging',
    'kubectl --context live --context=staging @',
    'kubectl --context= @',
    'kubectl @ --kubeconfig ~/.kube/other',
    'KUBECONFIG=~/.kube/other kubectl @',
    'KUBECONFIG=~/.kube/other kubectl @ --kubeconfig ~/.kube/config',
    'KUBECONFIG= kubectl @',
    'KUBECONFIG=~/.kube/other:~/.kube/config kubectl @ --context live',
    'KUBECONFIG=~/.kube/config:~/.kube/other kubectl @ --context live',
    'KUBECONFIG=~/.kube/bare::~/.kube/missing:~/.kube/other kubectl @',
    'cd ~/.kube && KUBECONFIG=other kubectl @',
    'kubectl config use-context staging && kubectl @',
    'export KUBECONFIG=~/.kube/bare:~/.kube/config; kubectl config use-context extra && kubectl @',
  ])('agrees with kubectl: %s', async (command) => {
    const { destinations, shell } = machine({ home, policy });
    const [{ name, address }] = await destinations(command.replace('@', 'get pods'));
    // `config view` reads only the files.
    const view = "config view --minify -o 'jsonpath={.clusters[0].name} {.clusters[0].cluster.server}'";
    const said = shell(command.replace('@', view)).split('\n').at(-1);
    expect(`${name} https://me:${TOKEN}@${address}`).toBe(said);
  });
});
