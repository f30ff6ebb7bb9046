import {
  create,
  DEEP,
  inspect,
  many,
  one,
  path,
  program,
  read,
  remove,
  search,
  transfer,
  values,
  write,
} from '../../spec/index.ts';
import { searching } from '../text/searching.ts';

// No such programs exist. A hook says in them what a coding agent's own file tool is about to do.

/** As wide as any host's search. */
const MATCHING = { syntax: 'extended', ignoreCase: true } as const;

export const fileRead = program('file:read', {
  operands: { files: many(path('read')) },
  examples: { 'file:read .env': [read('.env')] },
});

export const fileList = program('file:list', {
  operands: { folders: many() },
  effects: ({ folders }) => folders.map((folder) => inspect(folder, { recursive: true })),
  examples: { 'file:list src': [inspect('src', { recursive: true })] },
});

export const fileSearch = program('file:search', {
  options: { '--regexp': values('patterns'), '--glob': values('globs') },
  operands: { operands: many() },
  effects: (args, call) =>
    searching(
      { ...args, patternFiles: [], recursive: true, lists: false, counts: false, alters: true, matching: MATCHING },
      call,
    ),
  examples: {
    'file:search --regexp=x --glob=.env src': [search('src', { recursive: true }), search(`src/${DEEP}/.env`)],
  },
});

export const fileWrite = program('file:write', {
  operands: { files: many(path('write')) },
  examples: { 'file:write a.txt': [write('a.txt')] },
});

export const fileCreate = program('file:create', {
  operands: { folders: many() },
  effects: ({ folders }) => folders.map((folder) => create(folder, { folder: 'any' })),
  examples: { 'file:create docs': [create('docs', { folder: 'any' })] },
});

export const fileDelete = program('file:delete', {
  operands: { files: many() },
  effects: ({ files }) => files.map((file) => remove(file)),
  examples: { 'file:delete a.txt': [remove('a.txt')] },
});

export const fileMove = program('file:move', {
  operands: { from: one(), to: one() },
  effects: ({ from, to }) => transfer('move', from, to),
  examples: { 'file:move a.txt b.txt': [transfer('move', 'a.txt', 'b.txt')] },
});
