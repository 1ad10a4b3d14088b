/** How a language chooses among overloads, and what it needs to know of its standard types, by their simple names. */
export interface Overloading {
  /** Every value fits it. */
  rootType: string;
  textType: string;
  /** Arithmetic on anything narrower gives this. */
  integerType: string;
  /** The types that `null` does not fit. */
  primitives: ReadonlySet<string>;
  /** The simple name of the type at a path. Nothing for another package's, which may be a namesake. */
  standardName(path: string): string | undefined;
  /** The types that are known, each with all those of them that it converts to without boxing. */
  conversions: ReadonlyMap<string, ReadonlySet<string>>;
  /** The types that nothing extends. */
  closedTypes: ReadonlySet<string>;
  /** The types that fit neither the root type nor a type variable. */
  stackTypes?: ReadonlySet<string>;
  /** What an integer also converts to if it is a constant. */
  constantTargets?: ReadonlySet<string>;
  /** Each primitive's wrapper. Overloads are then tried in phases: without boxing, with it, and with a rest parameter. */
  boxes?: ReadonlyMap<string, string>;
  /** How many parameters a lambda must have to fit a type. */
  callbackArities: ReadonlyMap<string, number>;
  /** What members give: by `Type.member`, by `[].member` on any container, or by `member` on anything. */
  resultTypes: ReadonlyMap<string, string>;
  /** Whether a class that extends the type inherits a name, as it is bound. Nothing if that is not known. */
  handsDown(type: string, name: string): boolean | undefined;
  /** A method that takes the arguments hides those of the bases, however well they fit. */
  derivedFirst?: boolean;
  /** A method overrides a class's only if it says so, and a class has no member for implementing an interface. */
  explicitOverrides?: boolean;
  /** Type arguments tell overloads apart, and a type variable becomes its argument's very type. */
  reifiesGenerics?: boolean;
  /** Any type may declare conversions, or be one that `null` does not fit. */
  customConversions?: boolean;
  /** Methods and fields share a namespace: a method's name is a value, and a field can be called. */
  oneMemberNamespace?: boolean;
  /** Parameters may have default values, and an override has those of the method that it overrides. */
  inheritsDefaults?: boolean;
  /** A lambda has a type of its own, which only a function fits. */
  functionTypes?: boolean;
  /** A member hides all inherited ones of its name, and one that overrides can be overridden without saying so. */
  hidesByName?: boolean;
  /** There are too many implicit conversions for a type to rule an overload out. Types only choose among several. */
  convertsFreely?: boolean;
}

/** An extension member is bound under this name, in the scopes that offer it. */
export const extensionName = (name: string): string => `<extension>${name}()`;

export const extensionPropertyName = (name: string): string => `<extension>${name}`;
