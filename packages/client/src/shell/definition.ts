import type { Needs } from '@shellgate/protocol';

/** All that the model chooses. The session, the folder and who approves are the application's to set. */
export interface ShellInput {
  readonly command: string;
  readonly intent?: string;
  readonly timeoutSeconds?: number;
  readonly needs?: Needs;
}

export const DESCRIPTION =
  'Runs a shell command in the workspace and returns its exit code and output. A gate judges each command first: ' +
  'it may refuse, or wait for a person. If it refuses, follow its suggestion or tell the user; do not work around it.';

const paths = { type: 'array' as const, items: { type: 'string' as const } };

export const INPUT_SCHEMA = {
  type: 'object' as const,
  properties: {
    command: { type: 'string' as const, description: 'The command line' },
    intent: { type: 'string' as const, description: 'What it is for, in one sentence. An approver reads this' },
    timeoutSeconds: { type: 'number' as const, description: 'For a slow command: up to 600' },
    needs: {
      type: 'object' as const,
      description: 'Access beyond the sandbox. Leave it out unless an earlier result asked for it',
      properties: {
        network: { type: 'boolean' as const },
        read: paths,
        write: paths,
        secrets: paths,
        ports: { type: 'array' as const, items: { type: 'integer' as const } },
      },
    },
  },
  required: ['command' as const],
};
