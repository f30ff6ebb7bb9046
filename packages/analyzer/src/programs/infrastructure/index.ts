import { type Program, programsIn } from '../../spec/index.ts';
import * as aws from './clouds/aws.ts';
import * as azure from './clouds/azure.ts';
import * as digitalOcean from './clouds/digitalocean.ts';
import * as gcloud from './clouds/gcloud.ts';
import * as hosting from './clouds/hosting.ts';
import * as storage from './clouds/storage.ts';
import * as compute from './compute.ts';
import * as compose from './docker/compose.ts';
import * as docker from './docker/docker.ts';
import * as helm from './kubernetes/helm.ts';
import * as kubectl from './kubernetes/kubectl.ts';
import * as otherClients from './other-clients.ts';
import * as provisioning from './provisioning.ts';
import * as secretManagers from './secret-managers.ts';
import * as terraform from './terraform.ts';

export const INFRASTRUCTURE: readonly Program[] = programsIn(
  aws,
  hosting,
  azure,
  digitalOcean,
  gcloud,
  storage,
  compose,
  docker,
  helm,
  kubectl,
  provisioning,
  secretManagers,
  terraform,
  compute,
  otherClients,
);
