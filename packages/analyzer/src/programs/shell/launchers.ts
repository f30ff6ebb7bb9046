import { exec, inert, many, type Options, type Program, program, remove, text } from '../../spec/index.ts';

/** A program that runs the command after its options, and changes only how it is scheduled or connected. */
function launcher(names: string, sampleOptions = '', options: Options = {}): Program {
  const [name] = names.split(' ');
  return program(names, {
    syntax: 'posix',
    options,
    operands: { command: many() },
    effects: ({ command }) => exec(command),
    examples: { [`${name} ${sampleOptions} rm a`]: [remove('a')] },
  });
}

export const plain = launcher('nohup unbuffer chronic busybox toybox builtin noglob nocorrect');
export const execBuiltin = launcher('exec', '-a name', { '-c -l': inert, '-a': text });
export const nice = launcher('nice', '-n 10', { '-NUM': inert, '-n --adjustment': text });
export const ionice = launcher('ionice', '-c3', { '-t --ignore': inert, '-c --class -n --classdata': text });
export const stdbuf = launcher('stdbuf gstdbuf', '-oL', { '-i -o -e --input --output --error': text });
export const setsid = launcher('setsid', '-f', { '-c -f -w --ctty --fork --wait': inert });
export const caffeinate = launcher('caffeinate', '-i', { '-d -i -m -s -u': inert, '-t -w': text });
