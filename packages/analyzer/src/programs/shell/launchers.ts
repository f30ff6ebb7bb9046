import {
  exec,
  inert,
  many,
  type Options,
  type Program,
  path,
  program,
  remove,
  text,
  unknown,
  valued,
} from '../../spec/index.ts';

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
export const numactl = launcher('numactl', '-N 0', {
  '-H -l -s --hardware --localalloc --show': inert,
  '-C -i -m -N -p --cpunodebind --interleave --membind --physcpubind --preferred': text,
});
export const xvfbRun = launcher('xvfb-run', '-a', {
  '-a --auto-servernum': inert,
  '-n -w --server-num --wait': text,
  '-e --error-file': path('write'),
  '-s --server-args': valued((word) => !/^-screen \d [\dx]+$/.test(word.text) && unknown('operand', word)),
});
