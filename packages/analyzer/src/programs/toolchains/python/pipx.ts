import {
  changeSystem,
  exec,
  inert,
  install,
  many,
  type Options,
  program,
  reports,
  type Spec,
  subcommand,
  values,
  withText,
} from '../../../spec/index.ts';
import { changesPackages } from '../shared/outward.ts';
import { loaded } from '../shared/project.ts';

/** Fetches a package into an environment of its own, and runs its command. */
export function fetchedTool(manager: string, options: Options): Spec {
  return subcommand({
    syntax: 'posix',
    options: { ...options, '--from --spec': values('sources') },
    operands: { words: many() },
    effects: ({ words: [tool, ...args], sources }) =>
      tool && [
        install(manager, sources.length > 0 ? sources : [tool]),
        exec([withText(tool, tool.text.replace(/[@=[].*/, '')), ...args], { projectTools: true }),
      ],
  });
}

export const pipx = program('pipx', {
  subcommands: {
    run: fetchedTool('pipx', { '-q --quiet --no-cache': inert, '--python': loaded }),
    'list environment': reports({ '--short --json': inert }),
    [`install install-all inject uninject upgrade upgrade-all uninstall uninstall-all reinstall reinstall-all ensurepath
      runpip`]: changesPackages({ '-e -f --editable --force': inert }),
  },
  examples: { 'pipx install black': [changeSystem('packages', 'black')] },
});
