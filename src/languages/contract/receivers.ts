/**
 * For a language in which any lambda or function may bring an object's members into scope, and in which a call that
 * fits nothing at one level goes on to the next.
 */
export interface ReceiverRules {
  /** The methods, in a dialect without properties, that a property's name may stand for. A name with `=` is being set. */
  accessorsOf(name: string): string[];
  /** The member that runs when an object is called. */
  invokeMember: string;
  /** Standard functions on any value. They are described as methods of a `promise` that holds it. */
  scopeFunctions: ReadonlySet<string>;
  /** Those of them that take the value as their first argument. */
  takesSubject: ReadonlySet<string>;
  /** Those that make it their lambda's receiver. */
  rebinds: ReadonlySet<string>;
  /** Standard functions whose lambda has no receiver. */
  plainCallbacks: ReadonlySet<string>;
  /** Container methods whose callback takes an element second. */
  secondElementCallbacks: ReadonlySet<string>;
}
