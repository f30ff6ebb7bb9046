import { hostClaim } from '@shellgate/analyzer';
import * as spec from '@shellgate/analyzer/spec';
import type { Tool } from '@shellgate/protocol';

type ToolCommand = Omit<Tool, 'subcommands'>;

const ARGUMENT_TYPES: Readonly<Record<NonNullable<Tool['operands']>, spec.ArgumentType>> = {
  flag: spec.inert,
  text: spec.text,
  read: spec.pathOrStdin('read'),
  write: spec.pathOrStdin('write'),
  delete: spec.tree('delete'),
  host: spec.valued((word) => hostClaim(word, 'read')),
};

const EFFECTS: Readonly<Record<NonNullable<Tool['effects']>[number], (call: spec.Call) => spec.Claims>> = {
  'read-remote': ({ program }) => spec.callService(program),
  'change-remote': ({ name }) => spec.changeRemote('change', name),
  deploy: ({ name }) => spec.changeRemote('deploy', name),
  'change-data': ({ name }) => spec.changeData('change', name),
  'drop-data': ({ name }) => spec.changeData('drop', name),
  'run-project': ({ name }) => spec.runProject(name),
  'show-secret': ({ name }) => spec.secret('show', name),
};

/** An operator's description of a tool, as a spec like any built-in one. */
export function toolSpec(name: string, { subcommands, ...tool }: Tool): spec.Program {
  const children = Object.entries(subcommands ?? {}).map(([key, child]) => [
    key,
    commandSpec(child ?? {}, tool.effects),
  ]);
  const { options, ...own } = commandSpec(tool);
  return {
    names: [name],
    keptInProjects: true,
    ...own,
    sharedOptions: options,
    ...(subcommands && { subcommands: Object.fromEntries(children) }),
  };
}

function commandSpec(
  { options = {}, operands, effects = [] }: ToolCommand,
  inherited: Tool['effects'] = [],
): spec.Spec {
  return spec.subcommand({
    options: Object.fromEntries(
      Object.entries(options).map(([spellings, kind]) => [spellings.replaceAll(',', ' '), ARGUMENT_TYPES[kind]]),
    ),
    operands: operands && { operands: spec.many(ARGUMENT_TYPES[operands]) },
    effects: (_, call) => [...inherited, ...effects].map((effect) => EFFECTS[effect](call)),
  });
}
