import type { Destination } from '@shellgate/protocol';
import type { SettingsFormat, ToolSettings } from '../facts.ts';
import { locate } from '../machine/locate.ts';
import type { CallSite } from '../machine/trace.ts';
import { ANY, hasMarker, outsideText } from '../words/word.ts';
import type { EarlierParts } from './earlier-parts.ts';
import type { GivenOptions } from './given-options.ts';
import type { Choice, Family } from './switches.ts';

/** How one family of tools chooses where to act. */
export interface Resolver {
  readonly family: Family;
  readonly kind: Destination['kind'];
  /** `false` for a call that acts on no destination. */
  resolve(lookup: Lookup): Omit<Destination, 'kind'> | false;
}

/**
 * All that one call's destination can depend on. Here an empty text means "not set" and `ANY` means "not known", so
 * `flag || variable || file` is a tool's order of precedence, and what is not known is never passed over.
 */
export class Lookup {
  constructor(
    readonly program: string,
    readonly options: GivenOptions,
    readonly callSite: CallSite,
    readonly earlier: EarlierParts,
  ) {}

  variable(name: string): string {
    const value = this.callSite.env(name);
    if (!value.isInherited) return value.text;
    const inherited = this.earlier.mayHaveSetVariables ? undefined : this.callSite.trace.facts.variable?.(name);
    return inherited === undefined ? ANY : outsideText(inherited);
  }

  /** Whether the command or its request sets the variable. */
  sets(name: string): boolean {
    return !this.callSite.env(name).isInherited;
  }

  /** The same as `variable`, but for a rare one, which counts as not set where the variables are not known. */
  override(name: string): string {
    const value = this.variable(name);
    return value === ANY && !this.sets(name) && !this.earlier.mayHaveSetVariables ? '' : value;
  }

  inHome(path: string): string {
    return `${this.callSite.env('HOME').text}/${path}`;
  }

  path(text: string): string {
    return locate(text, this.callSite);
  }

  /** Nothing where the file is not known, or an earlier part may have changed it. */
  settings(format: SettingsFormat, file: string): ToolSettings | undefined {
    const path = this.path(file);
    if (hasMarker(path) || this.earlier.hasChanged(path)) return undefined;
    return this.callSite.trace.facts.toolSettings?.(format, path);
  }

  setting(format: SettingsFormat, file: string, key: string): string {
    const settings = this.settings(format, file);
    return settings ? entry(settings, key) : ANY;
  }

  /** What is chosen once the earlier switches have run. One that may have failed leaves the choice unknown. */
  afterSwitches(family: Family, scope: string, stored: string, isShared = (_other: string): boolean => true): string {
    const { switches } = this.callSite.trace;
    if (this.earlier.mayHaveSwitched) return ANY;
    return switches.of(family).reduce((chosen, change) => {
      if (change.scope !== scope) return change.scope === undefined || isShared(change.scope) ? ANY : chosen;
      return switches.certain.includes(change) || change.value === chosen ? (change.value ?? ANY) : ANY;
    }, stored);
  }
}

/** What a call changes for later ones, if anything. */
export type Switcher = (lookup: Lookup) => Choice | false;

export function entry(settings: ToolSettings | undefined, key: string): string {
  return settings && Object.hasOwn(settings, key) ? outsideText(settings[key] ?? '') : '';
}

/** The text, if it is set and all of it is known. */
export function known(text: string | undefined): string | undefined {
  return text && !hasMarker(text) ? text : undefined;
}
