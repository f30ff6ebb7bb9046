import {
  actsWithAnyOptions,
  type Call,
  type Claims,
  changeRemote,
  mayBeOption,
  program,
  runProject,
  unknown,
  valued,
  type Word,
  withText,
  write,
} from '../../../spec/index.ts';
import { taskNameClaims } from '../../../words/task-names.ts';
import { declaredTask } from '../shared/declared-tasks.ts';
import { runTargets } from '../shared/project.ts';
import { mayRunText } from '../shared/tasks.ts';

const SWITCH = /^(?:--?|\/\/?)([a-z]+)(?::(.*))?$/is;
const PLAIN_SWITCH =
  /^(m|maxcpucount|nologo|r|restore|v|verbosity|clp|consoleloggerparameters|nr|nodereuse|warnaserror|version)$/i;
const OUTPUT_FOLDER = /^(OutDir|Publish(Dir|Url)|\w*OutputPath|ArtifactsPath)$/i;
/** These run a command, import more of a build, or deploy wherever a profile says. */
const REACHES_FURTHER =
  /^(P(re|ost)BuildEvent|Custom(Before|After)\w+|DeployOnBuild|PublishProfile\w*|\w+Tool(Exe|Path))$/i;

/** `Name=value`, or several with semicolons between. */
export const msbuildProperties = valued((properties) =>
  properties.text.split(/[;,](?=\w+=)/).map((property) => {
    const [, name = '', value = ''] = /^([^=]*)=(.*)/s.exec(property) ?? [];
    if (OUTPUT_FOLDER.test(name)) return write(withText(properties, value));
    if (/^DeployOnBuild=true$/i.test(property)) return [unknown('option', name), changeRemote('deploy', property)];
    if (/^(ContainerRegistry|MSDeployServiceURL)$/i.test(name)) return changeRemote('publish', value);
    return REACHES_FURTHER.test(name) && [unknown('option', name), mayRunText(withText(properties, value))];
  }),
);

export const msbuildTargets = valued((targets) =>
  targets.text.split(/[;,]/).map((name) => taskNameClaims(withText(targets, name))),
);

/** Builds the projects among these words, of which the rest are MSBuild's switches. */
function runMsbuild(words: readonly Word[], call: Call): Claims {
  const projects = words.filter(({ text }) => !SWITCH.test(text));
  return [runTargets(projects, call), words.map((word) => switchClaims(word, call))];
}

function switchClaims(word: Word, call: Call): Claims {
  const [, name, value = ''] = SWITCH.exec(word.text) ?? [];
  if (name === undefined) return /^[-@]/.test(word.text) && unknown('option', word);
  if (/^(p|property)$/i.test(name)) return msbuildProperties.claims?.(withText(word, value));
  if (/^(t|target)$/i.test(name))
    return [
      msbuildTargets.claims?.(withText(word, value)),
      value.split(/[;,]/).map((text) => declaredTask({ text }, call)),
    ];
  return !PLAIN_SWITCH.test(name) && unknown('option', word);
}

export const msbuild = program('msbuild MSBuild', {
  ...actsWithAnyOptions((_, call, words) => [
    runMsbuild(words, call),
    words.map((word) => mayBeOption(word) && unknown('word', word)),
  ]),
  examples: {
    'msbuild App.sln /p:Configuration=Release /m': [runProject('msbuild')],
    'msbuild -p:OutDir=out': [runProject('msbuild'), write('out')],
  },
});
