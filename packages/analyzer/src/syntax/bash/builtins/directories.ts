import { locate } from '../../../machine/locate.ts';
import type { CallSite } from '../../../machine/trace.ts';
import { absolute, isWithin, normalize } from '../../../paths/path.ts';
import { tempFolderOf } from '../../../paths/places.ts';
import { ANY, hasToken, hasUnknown, type Word } from '../../../words/word.ts';
import { parameter } from '../parameters.ts';
import type { BashShell } from '../shell.ts';
import { type Builtin, SILENT, splitOptions } from './builtin.ts';

/** Holds the folders that `pushd` left, under a name that no variable can have. */
const STACK = '.stack';

export const cd: Builtin = (args, shell) => {
  const { letters, operands } = splitOptions(args);
  const [target = parameter(shell, 'HOME')[0]] = operands;
  const destination = target?.text === '-' ? parameter(shell, 'OLDPWD')[0] : target;
  // With two operands zsh edits the current path.
  changeDirectory(shell, destination && operands.length < 2 ? destination : { text: ANY }, letters.includes('P'));
  return SILENT;
};

export const pushd: Builtin = (args, shell) => {
  const [target] = args;
  const isPlain = target !== undefined && args.length === 1 && !/^[-+]/.test(target.text);
  shell.state.set(STACK, {
    elements: [isPlain ? currentFolder(shell) : { text: ANY }, ...shell.state.elementsOf(STACK)],
  });
  changeDirectory(shell, isPlain ? target : { text: ANY }, false);
  return [];
};

export const popd: Builtin = (args, shell) => {
  const [top = { text: ANY }, ...rest] = args.length === 0 ? shell.state.elementsOf(STACK) : [];
  shell.state.set(STACK, { elements: rest });
  changeDirectory(shell, top, false);
  return [];
};

function currentFolder(shell: BashShell): Word {
  return parameter(shell, 'PWD')[0] ?? { text: ANY };
}

function changeDirectory(shell: BashShell, target: Word, physical: boolean): void {
  const callSites = shell.callSites();
  // Unlike other programs, `cd` goes up by name and not through links.
  const destination = (callSite: CallSite): string => {
    const path = absolute(target.text, callSite.cwd, callSite.trace.context);
    if (hasUnknown(path) || shell.state.get('CDPATH')) return ANY;
    return physical ? locate(path, callSite) : normalize(path);
  };
  const destinations = callSites.map(destination);
  for (const [index, callSite] of callSites.entries()) {
    if (target.maybeEmpty) destinations.push(callSite.cwd, callSite.trace.context.home);
    if (!certainlyExists(destinations[index] ?? ANY, callSite)) shell.ifCdFailed.push(callSite.cwd);
  }
  shell.state.set('OLDPWD', { elements: [shell.ifCdFailed.length > 0 ? { text: ANY } : currentFolder(shell)] });
  if (shell.state.get('PWD')) shell.state.set('PWD', undefined);
  shell.state.cwds = destinations;
}

export function certainlyExists(folder: string, callSite: CallSite): boolean {
  const { context, files, facts } = callSite.trace;
  if (isWithin(context.cwd, folder) || folder === context.home || tempFolderOf(folder) === folder) return true;
  // A folder from `mktemp` is made in a subshell, but its name is known only if that worked.
  const isMade =
    files.present.slice(-64).includes(folder) || (hasToken(folder) && files.typeOf(folder) === 'directory');
  return isMade || (!files.hasDeleted && callSite.on === undefined && facts.typeOf(folder) === 'directory');
}
