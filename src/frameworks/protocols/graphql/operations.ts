import type { OperationSignature } from "../../../model/operations.ts";
import type { Detection, Handler } from "../../detections.ts";
import type { OperationImplementation } from "../detections.ts";

export const ROOTS = ["query", "mutation", "subscription"] as const;
export type Root = (typeof ROOTS)[number];

/** The root that a type is by its usual names: `Query`, `RootQueryType`, `mutation_root`. */
export const rootNamed = (type: string | undefined): Root | undefined =>
  ROOTS.find((root) => new RegExp(`^(root)?${root}_?(root)?(type)?$`, "i").test(type ?? ""));

export const rootField = (root: Root, field: string): OperationSignature => ({
  protocol: "graphql",
  operation: { method: root.toUpperCase(), target: field },
});

export type Traits = Pick<OperationImplementation, "ifDeclared" | "unregistered"> & Pick<Detection, "at" | "fallbacks">;

/** Some code resolves a field. Nothing where the field is not a root's, or its name is not known. */
export const resolves = (
  root: Root | undefined,
  field: string | undefined,
  handlers: Handler[],
  traits: Traits = {},
): Detection[] => (root && field ? [{ is: "implementation", ...rootField(root, field), handlers, ...traits }] : []);

/** `all_books` gives `allBooks`. */
export const camelCase = (name: string): string =>
  name.replace(/(?<=[^_])_([^_])/g, (_, letter: string) => letter.toUpperCase());
