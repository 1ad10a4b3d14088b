import { z } from "zod";

const count = z.int().nonnegative();

/** A laid-out picture, in pixels. Arrows point from the importer to what it imports. */
export const diagramSchema = z.object({
  width: z.number(),
  height: z.number(),
  nodes: z.array(
    z.object({
      /** A component's id or a module's path. */
      id: z.string(),
      kind: z.enum(["component", "module"]),
      /** Fits the box at 14px, as `detail` does at 12px beneath it. */
      label: z.string(),
      detail: z.string(),
      /** It is Home, or holds it. */
      home: z.boolean(),
      /** The top left corner. */
      x: z.number(),
      y: z.number(),
      width: z.number(),
      height: z.number(),
    }),
  ),
  edges: z.array(
    z.object({
      from: z.string(),
      to: z.string(),
      /** How many pairs of files stand behind it. */
      imports: count,
      /** SVG path data that ends on the border of `to`. */
      path: z.string(),
      /** It runs against the layers. */
      backward: z.boolean(),
      /** False when only possible imports stand behind it. */
      certain: z.boolean(),
    }),
  ),
  /** Left out to keep the picture readable. */
  omittedNodes: count,
  omittedEdges: count,
});
export type Diagram = z.infer<typeof diagramSchema>;

/** Words on an arrow, around this point, at 12px. */
export const captionSchema = z.object({ text: z.string(), x: z.number(), y: z.number() });
export type Caption = z.infer<typeof captionSchema>;
