import type { FunctionNode, InlineNode, NameNode } from './tree.ts';

export class Scope {
  readonly names = new Set<string>();
  /** Python's `global` and `nonlocal` names, with where the search for each goes on. */
  readonly borrowed = new Map<string, Scope | undefined>();
  /** The function or module whose call holds this scope's variables. */
  readonly owner: Scope;
  readonly root: Scope;

  constructor(
    readonly kind: 'function' | 'class' | 'block',
    readonly parent?: Scope,
  ) {
    this.owner = kind === 'function' || !parent ? this : parent.owner;
    this.root = parent?.root ?? this;
  }

  /** Where the name is declared. A class's names cannot be seen from the functions inside it. */
  find(name: string, from: Scope = this): Scope | undefined {
    if (this.borrowed.has(name)) return this.borrowed.get(name)?.find(name, from);
    const isVisible = this.kind !== 'class' || this.owner === from.owner;
    return isVisible && this.names.has(name) ? this : this.parent?.find(name, from);
  }
}

/** Keeps track of scopes and assignments while a tree is built. */
export class TreeBuilder {
  scope = new Scope('function');
  private readonly assigned: NameNode[] = [];

  name(name: string): NameNode {
    return { kind: 'name', name, scope: this.scope };
  }

  /** A name that is assigned to, and that this declares if `declaredIn` is given. */
  target(name: string, declaredIn?: Scope): NameNode {
    const node = this.name(name);
    declaredIn?.names.add(name);
    this.assigned.push(node);
    return node;
  }

  branch(build: () => InlineNode, repeats = false): InlineNode {
    return this.branchSince(this.mark(), build(), repeats);
  }

  /** For code that may turn out to be a branch only once it has been read. */
  mark(): number {
    return this.assigned.length;
  }

  branchSince(mark: number, body: InlineNode, repeats = false): InlineNode {
    if (mark === this.assigned.length) return body;
    return { kind: 'branch', body, assigned: this.assigned.slice(mark), repeats };
  }

  within<Built>(kind: Scope['kind'], build: () => Built): Built {
    const outer = this.scope;
    this.scope = new Scope(kind, outer);
    const built = build();
    this.scope = outer;
    return built;
  }

  function(build: () => Pick<FunctionNode, 'self' | 'parameters' | 'body'>): InlineNode {
    const start = this.assigned.length;
    const node = this.within('function', (): InlineNode => ({ kind: 'function', scope: this.scope, ...build() }));
    this.assigned.length = start;
    return node;
  }
}
