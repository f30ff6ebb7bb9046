import { describe, expect, test } from 'vitest';
import { codeOf, rows, rule } from './support.js';

describe('only listed reads pass', () => {
  test.each(
    rows({
      allow: [
        'aws ec2 describe-instances',
        'aws rds describe-db-instances',
        'aws s3api list-objects-v2 --bucket a',
        'aws cloudfront list-invalidations',
        'aws logs describe-log-streams --log-group-name a',
        'aws secretsmanager list-secrets',
        'aws ec2 wait instance-running',
        'gcloud sql instances describe a',
        'gcloud beta run services list',
        'gcloud compute instances describe a --format="get(networkInterfaces[0].networkIP)"',
        'az vm show -g a -n b',
        'az containerapp show -n a --query properties.configuration.ingress.fqdn -o tsv',
        'doctl apps list',
        'fly machine list',
        'kubectl create configmap a --from-literal=b=c --dry-run=client -o yaml',
        'kubectl delete secret a --dry-run=client',
        'helm uninstall a --dry-run',
      ],
      'unknown.subcommand': [
        'aws apigateway get-anything',
        'aws invented list-things',
        'aws constructor list-things',
        'aws stepfunctions describe-execution',
        'gcloud compute instances list-anything',
        'gcloud compute invented list',
        'az invented list',
        'az vm list-anything',
        'doctl invented list',
      ],
      'secret.show': [
        'aws codepipeline list-webhooks',
        'aws apigateway get-stages',
        'aws appsync list-api-keys',
        'aws batch describe-job-definitions',
        'aws sagemaker describe-training-job',
        'aws ec2 describe-instance-attribute',
        'aws ec2 describe-spot-instance-requests',
        'aws glue get-connections',
        'aws directconnect describe-virtual-interfaces',
        'aws iot describe-authorizer --debug',
        'gcloud functions describe a',
        'gcloud run services list --format=json',
        'gcloud run services describe a --format="yaml(spec.template)"',
        'gcloud compute project-info describe',
        'gcloud scheduler jobs describe a',
        'az container show -n a',
        'az containerapp list --query "[].properties" -o table',
        'az monitor app-insights component show',
        'doctl apps spec get a',
        'doctl apps list -o json',
        'fly config show',
        'firebase functions:list --json',
        'heroku redis:info --json',
        'helm install a ./chart --dry-run=server',
        'helm upgrade a ./chart --dry-run --hide-secret --debug',
        'kubectl annotate secret/a b=c --dry-run=server -o json',
        'kubectl create secret generic a --from-literal=b=c --dry-run=client -o yaml',
      ],
      'remote.change': ['aws ec2 run-instances', 'gcloud compute instances stop list', 'az vm invented'],
    }),
  )('%s: %s', (command, code) => expect(codeOf(command)).toBe(code));

  test('a manifest that is printed is read for Secrets', () => {
    const files = {
      'a.yaml': 'kind: Service\n---\nkind: Secret\n',
      'b.yaml': 'kind: Service\n',
      'base/kustomization.yaml': 'secretGenerator: []',
    };
    const dryRun = (file) => codeOf(`kubectl apply -f ${file} --dry-run=server -o yaml`, { files });
    expect(['a.yaml', 'b.yaml', 'folder'].map(dryRun)).toEqual(['secret.show', 'allow', 'unknown.operand']);
    expect(codeOf('kubectl get -f a.yaml -o yaml', { files })).toBe('secret.show');
    expect(codeOf('kustomize build base', { files })).toBe('secret.show');
  });
});

describe('a destructive verb raises the outcome wherever it is said', () => {
  describe.each(['destroy', 'wipe', 'nuke', 'teardown', 'decommission', 'truncate', 'purge'])('%s', (verb) => {
    test.each(['fly apps % a', 'gcloud compute disks % a', 'argocd app % a', 'heroku --invented logs %'])(
      '%s deletes on a service',
      (line) => expect(codeOf(line.replace('%', verb))).toBe('remote.delete'),
    );

    test('said of a database, it drops data', () => expect(codeOf(`npm run db:${verb}`)).toBe('data.drop'));

    test.each(['make %-all', 'npm run test:%', 'invented %', 'invented --%', 'cargo %'])(
      '%s is not GREEN, even in the sandbox',
      (line) =>
        expect(['escalate', 'ask']).toContain(rule(line.replace('%', verb), { containment: 'contained' }).outcome),
    );
  });

  test('an unknown program without one runs in the sandbox', () => {
    expect(rule('invented clean', { containment: 'contained' }).outcome).toBe('contain');
  });
});
