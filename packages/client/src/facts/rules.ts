// The Python client has a copy of rules.json, and a test keeps the two the same.
import rules from './rules.json' with { type: 'json' };

function compiled<Name extends string>(sources: Record<Name, string>): Record<Name, RegExp> {
  const pairs = Object.entries<string>(sources).map(([name, source]) => [name, new RegExp(source, 'i')]);
  return Object.fromEntries(pairs);
}

export const {
  limits: LIMITS,
  variables: VARIABLES,
  pythonEndings: PYTHON_ENDINGS,
  javascriptEndings: JAVASCRIPT_ENDINGS,
} = rules;
export const PATHS = compiled(rules.paths);
export const TEXT = compiled(rules.text);

/** In each, the one group is the label, and the rest of the match is the secret. */
export const LABELLED_SECRETS = rules.labelledSecrets.map((source) => new RegExp(source, 'gi'));

/** The files that a tool reads without being told their names. */
export const PROJECT_FILES = Object.entries(rules.projectFiles).map(([tool, names]) => ({
  tool: new RegExp(tool, 'i'),
  names,
}));

export function everywhere({ source }: RegExp): RegExp {
  return new RegExp(source, 'gim');
}
