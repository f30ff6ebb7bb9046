// Enough of a makefile to see a recipe that plainly does harm. The rest stays the project's unseen code.

interface Rule {
  readonly needs: string[];
  readonly recipe: string[];
}

const ASSIGNMENT = /^(?:export +)?([\w.-]+) *(?:[:?]|::)?= *(.*)$/;
const RULE = /^([^\s:#=][^:#=]*):(?![:]?=):?([^;#]*)(?:;(.*))?/;
const REFERENCE = /\$[({]([\w.-]+)[)}]/g;
const LONGEST_LINE = 4000;

/** The commands that making `goals` would run, leaving out those with a part that only make can work out. */
export function recipesFor(makefile: string, goals: readonly string[], given: ReadonlyMap<string, string>): string[] {
  const { rules, variables } = readMakefile(makefile);
  const defaultGoal = [...rules.keys()].filter((target) => !/^\.|%/.test(target)).slice(0, 1);
  const wanted = new Set(goals.length > 0 ? goals : defaultGoal);
  for (const target of wanted) for (const needed of rules.get(target)?.needs ?? []) wanted.add(needed);

  const filledIn = (reference: string, name: string): string => given.get(name) ?? variables.get(name) ?? reference;
  return [...wanted]
    .flatMap((target) => rules.get(target)?.recipe ?? [])
    .map((line) => line.replace(REFERENCE, filledIn).replace(/^[\s@+-]+/, ''))
    .filter((line) => !line.replaceAll('$$', '').includes('$'))
    .map((line) => line.replaceAll('$$', '$'));
}

function readMakefile(makefile: string): { rules: Map<string, Rule>; variables: Map<string, string> } {
  const rules = new Map<string, Rule>();
  const variables = new Map([['RM', 'rm -f']]);
  let current: Rule | undefined;
  for (const line of makefile
    .trimStart()
    .replace(/\\\r?\n/g, ' ')
    .split(/\r?\n/)) {
    if (line.length > LONGEST_LINE) continue;
    if (line.startsWith('\t')) {
      current?.recipe.push(line);
      continue;
    }
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    const [, targets, needs = '', inline] = RULE.exec(line) ?? [];
    if (name !== undefined) variables.set(name, value.trim());
    else if (targets !== undefined) {
      current = { needs: needs.trim().split(/\s+/), recipe: inline === undefined ? [] : [inline] };
      for (const target of targets.trim().split(/\s+/)) {
        if (!rules.get(target)?.recipe.length) rules.set(target, current);
      }
    }
  }
  return { rules, variables };
}
