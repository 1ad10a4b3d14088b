import { componentExtensions } from "./conventions.generated.ts";

// A component's tag may be written `base-button` or `BaseButton`. Adapters and framework rules must agree on its name.

export const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

export const pascalCase = (name: string): string => camelCase(name).replace(/^./, (letter) => letter.toUpperCase());

/** The name under which a tag is looked for when its file does not declare it. No variable can have it. */
export const tagKey = (tag: string): string => `<${pascalCase(tag)}>`;

export const isComponentFile = (path: string): boolean => componentExtensions.some((each) => path.endsWith(each));
