import { attempt } from '@shellgate/protocol/plain';

/** A manifest's dependencies, as they would be typed after `add`. Nothing where they cannot all be told. */
export function requestsIn(name: string, text: string): string[] | undefined {
  return name === 'package.json' ? attempt(() => npmRequests(text)) : pythonRequests(text.replaceAll('\r', ''));
}

function npmRequests(text: string): string[] | undefined {
  const fields = JSON.parse(text.trimStart());
  // These put other packages in the place of those named.
  if (fields.overrides || fields.resolutions || fields.pnpm?.overrides) return undefined;
  return Object.keys(fields)
    .filter((field) => /dependencies$/i.test(field))
    .flatMap((field) => Object.entries<string>(fields[field]))
    .filter(([, range]) => !range.startsWith('workspace:'))
    .map(([name, range]) => `${name}@${range}`);
}

const DEPENDENCY_TABLE = /^\[(?:project\.optional-dependencies|dependency-groups)\].*((?:\n(?!\[).*)*)/gm;
const DEPENDENCY_LIST = /^[ \t]*(?:[\w-]*dependencies|requires) *= *\[((?:[^\]"']|"[^"]*"|'[^']*')*)\]/gm;

/** Only the standard tables of a `pyproject.toml` are read. */
function pythonRequests(text: string): string[] | undefined {
  if (!/^\[project\]/m.test(text) || /^\[tool\..*dependencies/m.test(text)) return undefined;
  const lists = [...text.matchAll(DEPENDENCY_LIST), ...text.matchAll(DEPENDENCY_TABLE)].map(([, list]) => list);
  const quoted = [...lists.join('\n').matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, one, other]) => one ?? other ?? '');
  return quoted.map((request) => request.replace(/;.*|[()]/gs, '').trim());
}
