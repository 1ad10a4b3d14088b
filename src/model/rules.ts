/** Every rule that can decide an edge, with the words that explain it to a reader. */
export const RULES = {
  "relative-path": "The specifier is a path from the importing file.",
  "path-mapping": "A path mapping or base folder in the project's settings selects the file.",
  "package-manifest": "The manifest of a package in this repository selects the file.",
  "build-output": "The manifest names a built file, which was traced back to its source.",
  "source-root": "The module lies under one of the project's source roots.",
  "script-folder": "The module lies beside the script that imports it.",
  "include-path": "A folder that the project's build searches for headers holds the file.",
  "guessed-path": "No setting selects a file; this one fits by its name and place.",
  "embedded-file": "The file is compiled into the program as data.",
  "member-name": "One copybook or procedure of the repository has that name, in that library if one is named.",
  "standard-library": "The module comes with the language.",
  "outside-package": "The name comes from a package outside this repository.",
  "no-such-module": "No file fits, and it is no outside package.",
  "computed-specifier": "What is imported is only known when the program runs.",

  scope: "The name is declared in an enclosing scope.",
  import: "The name is imported, and was followed to its declaration.",
  included: "The name is declared in this file, or in one that it includes.",
  "static-member": "A member of a class, namespace or object that is named directly.",
  construction: "An object of the class is constructed.",
  super: "A member of a base class, reached through super.",
  self: "A member of the calling class that no subclass overrides.",
  "constructed-receiver": "The receiver is constructed in place, or bound once to a construction.",
  "final-member": "The receiver's type is declared, and the member cannot be overridden.",
  "declared-field": "The receiver's type is declared, and no subclass declares the field again.",
  "overridden-self": "A member of the calling class that a subclass overrides or supplies.",
  "declared-type": "The receiver's type is declared or inferred; a subclass may override the member.",
  "hinted-type": "Only a comment or a convention gives the receiver's type, and nothing enforces it.",
  injected: "A test framework hands it in by its name.",
  overloaded: "Several overloads may fit, since the types of the arguments are not all known.",
  extension: "An extension method that is in scope, and takes the receiver's type.",
  "named-type": "The file names a type that the other declares.",
  "held-function": "A variable or field is called, and this is what it was given.",
  "unproven-trait": "A trait has the method, but may be out of scope or not apply to the receiver's type.",
  "several-bindings": "The name may stand for more than one thing.",
  "conditional-build": "Not every build has the declaration, and in the others the name means something else.",
  "rival-definitions": "It has several definitions, and the build chooses one.",
  "no-definition": "Only its prototype is in sight. A library, a macro or assembly code may define it.",
  unparsed: "It stands in a macro, or in code that only a preprocessor can make sense of.",
  "outside-base": "A class on the way has a base outside the repository, which may have a member of that name.",
  "name-only": "Only the member's name is known, and at most three declarations fit.",
  "program-name": "One program of the repository has that name.",
  transaction: "A definition in the repository gives the transaction's program.",
  "perform-range": "It lies in the range of a PERFORM with THRU.",
  "fall-through": "Control reaches the end of what stands before it, and runs on.",
  "unread-text": "Control runs on into it, unless a copybook that is not here says otherwise.",
  diverted: "Control goes there only after an error, an event or an ALTER.",
  "job-step": "It is a step of the job.",
  "base-class": "The declaration names this base.",
  "fits-interface": "The type has all the methods of the interface, by name and number of parameters.",
  actual: "One platform's declaration of what shared code expects.",
  "same-member": "A base declares a member of the same name.",
  "value-call": "A parameter or other value is called; what it holds is only known when the program runs.",
  "unknown-receiver": "The receiver's type is unknown, and the name alone does not decide.",
  "unknown-name": "Nothing in scope declares the name.",
} as const;

export type EdgeRule = keyof typeof RULES;

/** An edge that a framework's convention draws names that rule, such as `django/settings@v1`, in place of one of these. */
export const isConvention = (rule: string): boolean => rule.includes("/");

/** Control passes along such an edge by the order of the text alone. */
export const runsOn = (rule: string): boolean => /^(fall-through|unread-text|job-step)$/.test(rule);

/** Such an edge stands for a route's address, and runs nothing. */
export const isNamedRoute = (rule: string): boolean => rule.includes("/named-route@");

export function meaningOfRule(rule: string): string {
  if (!isConvention(rule)) return (RULES as Record<string, string>)[rule] ?? rule;
  const [framework, name = ""] = rule.split(/[/@]/);
  return `A convention of ${framework} joins them: ${name.replaceAll("-", " ")}.`;
}
