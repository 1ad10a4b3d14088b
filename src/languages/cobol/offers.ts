// The names by which files find each other. All programs of a repository share one namespace, as a load library's do.

export const programOffer = (name: string): string => `program ${name}`;
export const functionOffer = (name: string): string => `function ${name}`;
/** Its detail is the name of its program. */
export const transactionOffer = (name: string): string => `transaction ${name}`;
/** Its detail is the name of its data set. */
export const fileOffer = (name: string): string => `file ${name}`;

/** Follows a parameter's name in a program's detail. */
export const OPTIONAL = "?";
