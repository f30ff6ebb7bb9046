import {
  type Call,
  type Claim,
  changeRemote,
  hasMarker,
  hasUnknown,
  inert,
  many,
  optional,
  pathOrStdin,
  read,
  type Spec,
  show,
  subcommand,
  text,
  toWord,
  unknown,
  valued,
  values,
  type Word,
  withText,
} from '../../../spec/index.ts';
import { jqFilter, otherHost } from './shared.ts';

/** `api`: a raw request with the tool's credentials. Fields make it a POST, unless they only form a GraphQL query. */
export function api(calls: Claim): Spec {
  return subcommand({
    options: {
      '-i --include --paginate --slurp --silent --verbose': inert,
      '-t --template --cache -p --preview': text,
      '-q --jq': jqFilter,
      '-H --header': valued((header) => /method-override/i.test(header.text) && changeRemote('change', header)),
      '--hostname': valued((host) => otherHost(withText(host, `https://${host.text}`))),
      '-X --method': values('methods'),
      '-f --raw-field': values('fields'),
      '-F --field': values(
        'fields',
        valued((field) => {
          const file = fileIn(field);
          return file && file.text !== '-' && read(file);
        }),
      ),
      '--input': values('bodies', pathOrStdin('read')),
    },
    operands: {
      endpoint: optional(valued((url) => url.text.includes('://') && otherHost(url))),
      rest: many(valued((word) => unknown('operand', word))),
    },
    effects: ({ endpoint = toWord(''), methods, fields, bodies }, call) => {
      const method = methods.at(-1)?.text.toUpperCase() ?? (fields.length + bodies.length > 0 ? 'POST' : 'GET');
      const isQuery = /^\/?graphql$/.test(endpoint.text) && bodies.length === 0 && onlyQueries(fields, call);
      if (method === 'GET' || method === 'HEAD' || (method === 'POST' && isQuery)) return calls;
      return [changeRemote(method === 'DELETE' ? 'delete' : 'change', `${show(method)} ${show(endpoint)}`), calls];
    },
  });
}

function fileIn(field: Word): Word | undefined {
  const path = /^[^=]*=@(.*)/s.exec(field.text)?.[1];
  return path === undefined ? undefined : withText(field, path);
}

function onlyQueries(fields: readonly Word[], call: Call): boolean {
  return fields.every((field) => {
    const name = field.text.split('=', 1)[0] ?? '';
    if (name !== 'query') return !hasMarker(name);
    const file = fileIn(field);
    const document = file ? (file.text === '-' ? call.stdin.text : call.readText(file)) : field.text;
    return document !== undefined && !hasUnknown(document) && !/\bmutation\b/.test(document);
  });
}
