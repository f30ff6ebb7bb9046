import {
  attachedText,
  does,
  exec,
  flag,
  inert,
  many,
  passes,
  program,
  reports,
  runProject,
  script,
  text,
  unknown,
  valued,
  withText,
  write,
} from '../../../spec/index.ts';
import { built, compile, loaded } from '../shared/project.ts';

const classPath = valued((entries) =>
  entries.text.split(':').map((entry) => loaded.claims?.(withText(entries, entry))),
);

/** Administration tools that come as a jar. */
const CLIENT_JAR = /(?:^|\/)(jenkins-cli|liquibase|flyway)[\w.-]*\.jar$/;

export const java = program('java kotlin scala', {
  syntax: 'posix',
  options: {
    '-version -showversion -ea -da -server --enable-preview': inert,
    '-D* -Xm* -Xss* -XX:+* -XX:-* -XX:Max* -verbose*': attachedText,
    '--add-opens --add-exports --add-modules --source': text,
    '-cp -classpath --class-path -p --module-path': classPath,
    '-jar': flag('isFile'),
  },
  operands: { words: many() },
  effects: ({ words: [main, ...args], isFile }, call) => {
    if (!main) return undefined;
    if (main.text.startsWith('@')) return unknown('operand', main);
    const client = CLIENT_JAR.exec(main.text)?.[1];
    if (client) return [script('other', main), exec([client, ...args])];
    const namesFile = isFile || /\.(java|kts|scala)$/.test(main.text);
    return namesFile ? script('other', main, args) : [runProject(call.name), passes(args)];
  },
  examples: { 'java -Xmx1g -jar app.jar': [runProject('app.jar', 'app.jar')], 'java -version': [] },
});

export const javac = program('javac kotlinc scalac', {
  ...does(compile, {
    '-g -version -verbose -nowarn -deprecation -parameters -Werror -enable-preview -include-runtime': inert,
    '-Xlint*': attachedText,
    '-source -target -release -encoding -add-modules': text,
    '-cp -classpath -class-path -sourcepath -module-path -processorpath': classPath,
    '-d': built,
  }),
  syntax: 'words',
  examples: { 'javac -d out A.java': [write('out'), runProject('A.java', 'A.java')] },
});

export const javap = program('javap', {
  ...reports({ '-c -l -p -s -v -private -verbose': inert, '-cp -classpath': text }),
  syntax: 'words',
  examples: { 'javap -p A': [] },
});
