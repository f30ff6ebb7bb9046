import {
  ANY,
  type Call,
  type Claims,
  changeMode,
  changeSystem,
  code,
  concealed,
  create,
  decodes,
  exec,
  hasMarker,
  hostClaim,
  inspect,
  literal,
  prints,
  read,
  remove,
  secret,
  signal,
  TOKEN,
  transfer,
  unknown,
  type Word,
  write,
} from '../../spec/index.ts';

// Names of types and methods are in lower case here, and without `System.`.

const DATA_TYPE =
  /^(string|char|s?byte|u?int\d*|long|double|float|single|decimal|bool(ean)?|math|regex|guid|uri|version|date(time(offset)?)|timespan|diagnostics\.stopwatch|bitconverter|convert|io\.path|text\.(\w*encoding|stringbuilder|regularexpressions\.\w+)|net\.webutility|stringcomparison|stringsplitoptions|collections\.(arraylist|hashtable|generic\.(list|queue|stack|hashset|dictionary)))(\[[\w,[\] ]*\])?$/;
const OTHER_PLAIN_TYPE =
  /^(void|ref|switch|array|object|hashtable|ordered|ps(custom)?object|xml|io\.(file|directory)info)(\[\])?$/;
const PLAIN_METHOD =
  /^(to(string|lower|upper|chararray|array|(?=\w*(time|datestring)))\w*|trim(start|end)?|split|substring|contains(key|value)?|(starts|ends)with|(last)?indexof(any)?|pad(left|right)|equals|compareto|get(type|string|bytes|enumerator|hashcode)|add(days|hours|minutes|seconds|months|years)|(is)?match(es)?|peek|read(toend|line|byte)?|seek|close|dispose)$/;
const CHANGES_COLLECTION =
  /^(add|addrange|insert|append(line)?|remove(at)?|clear|enqueue|dequeue|push|pop|sort|reverse)$/;
const UNRESOLVED: Word = { text: ANY };

export const yieldsData = (type: string): boolean => DATA_TYPE.test(type) || /^(io\.file|environment)$/.test(type);
export const isPlainType = (type: string): boolean => DATA_TYPE.test(type) || OTHER_PLAIN_TYPE.test(type);
export const isFileOption = (type: string): boolean => /^io\.(file(mode|access|share)|seekorigin)$/.test(type);
export const changesCollection = (method: string): boolean => CHANGES_COLLECTION.test(method);

/** What `[type]::method(args)` does. */
export function staticClaims(type: string, method: string, args: readonly Word[], call: Call): Claims {
  const [first = UNRESOLVED, second = UNRESOLVED] = args;
  if (type === 'io.file' || type === 'io.directory') return fileClaims(method, args, type === 'io.directory', call);
  if (method === 'new') return constructorClaims(type, args);
  if (type === 'convert' && method.startsWith('from')) return decodes();
  if (type === 'io.path' && method === 'gettemppath')
    return prints(`${call.context.os === 'win32' ? call.variable('TEMP').text : '/tmp'}/`);
  if (type === 'io.path' && method === 'getrandomfilename') return prints(TOKEN);
  if (type === 'environment') return environmentClaims(method, first, call);
  if (type.endsWith('scriptblock') && method === 'create') return code('powershell', first);
  if (type === 'diagnostics.process' && method === 'start')
    return [
      unknown('code', first),
      args.length > 1 ? code('cmd', { ...second, text: `"${first.text}" ${second.text}` }) : exec([first]),
    ];
  if (/filesystem$/.test(type) && method.startsWith('delete')) return remove(first, { recursive: true });
  if (/reflection|interopservices|^(activator|powershell|type)$/.test(type) && !type.endsWith('runtimeinformation'))
    return concealed('blind-spot', `[${type}]`);
  if (type.endsWith('language.parser')) return method === 'parsefile' && read(first);
  if (type === 'console' && method.startsWith('write'))
    return args.map((word) => word.taint?.secret !== undefined && secret('show', word.taint.secret));
  return !isPlainType(type) && unknown('code', `[${type}]::${method}`);
}

/** What making an object of this type does. */
export function constructorClaims(type: string, args: readonly Word[]): Claims {
  if (type === 'io.filestream') return openClaims(args);
  if (type === 'io.streamreader') return read(args[0] ?? UNRESOLVED);
  if (/reflection|interopservices/.test(type)) return concealed('blind-spot', `[${type}]`);
  return !isPlainType(type) && unknown('code', `[${type}]::new`);
}

/** An open file goes by its path. Without an access, .NET opens it for writing too. */
function openClaims([path = UNRESOLVED, mode, access]: readonly Word[]): Claims {
  const onlyReads = /^(open|3)$/i.test(mode?.text ?? '') && /^(read|1)$/i.test(access?.text ?? '');
  return onlyReads
    ? [read(path), prints(path)]
    : [unknown('code', 'a file that is open for writing'), read(path), write(path)];
}

/** What a method does to an object of which only the text is known. */
export function methodClaims(
  method: string,
  target: readonly Word[],
  isData: boolean,
  args: readonly Word[],
  call: Call,
): Claims {
  const [first = UNRESOLVED, second = UNRESOLVED] = args;
  // A file has a Replace too.
  if (PLAIN_METHOD.test(method) || (isData && method === 'replace')) return undefined;
  if (method === 'delete') return target.map((path) => remove(path, { recursive: args.length > 0 }));
  if (method === 'moveto' || method === 'copyto')
    return target.map((path) => transfer(method === 'moveto' ? 'move' : 'copy', path, first));
  if (/^(kill|terminate|closemainwindow)$/.test(method)) return signal('name', 'a process');
  if (/^(download|openread|get\w*async)/.test(method))
    return [hostClaim(first, 'read'), method.startsWith('downloadfile') && write(second)];
  if (/^(upload|post|put)/.test(method))
    return [hostClaim(first, 'send'), method.startsWith('uploadfile') && read(args.at(-1) ?? ANY)];
  if (/^(invokescript|addscript|newscriptblock|expandstring)$/.test(method))
    return [unknown('code', method), code('powershell', first)];
  if (/^(invoke\w*|foreach|run|exec|shellexecute|delete\w+|uninstall)$/.test(method))
    return concealed('code', call.program);
  return unknown('code', call.program);
}

function fileClaims(method: string, args: readonly Word[], isFolder: boolean, call: Call): Claims {
  const [path = UNRESOLVED, second = UNRESOLVED] = args;
  if (method === 'open') return openClaims(args);
  if (method === 'openread') return [read(path), prints(path)];
  if (/^(read|opentext)/.test(method)) return [read(path), prints(call.contentOf(path))];
  if (/^(exists|get|enumerate)/.test(method)) return inspect(path);
  if (/^(write|append)all/.test(method)) return write(path, { content: second, append: method.startsWith('append') });
  if (method === 'delete') return remove(path, { recursive: isFolder && args.length > 1 });
  if (method === 'copy' || method === 'move') return transfer(method, path, second);
  if (method === 'createdirectory') return create(path, { folder: 'any' });
  if (method === 'setcurrentdirectory') return concealed('blind-spot', call.program);
  return [unknown('code', call.program), method.startsWith('set') ? changeMode(path) : write(path)];
}

function environmentClaims(method: string, name: Word, call: Call): Claims {
  if (method === 'getenvironmentvariable' && !hasMarker(name.text)) return prints(call.variable(name.text));
  if (method.includes('environmentvariable'))
    return method.startsWith('set') ? changeSystem('settings', name) : secret('show', 'the environment');
  if (method !== 'getfolderpath') return unknown('code', call.program);
  const folder = literal(name)?.toLowerCase();
  return folder === 'userprofile'
    ? prints(call.context.home)
    : folder === 'desktop' && prints(`${call.context.home}/Desktop`);
}
