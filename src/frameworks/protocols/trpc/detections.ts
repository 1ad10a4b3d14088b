import type { Handler, Node } from "../../detections.ts";

/** A router has a procedure. Routers and their mounts are detected as HTTP's are, with a key for each prefix. */
export interface Procedure {
  is: "procedure";
  /** Its path within the router. */
  name: string;
  on: Node[];
  handlers: Handler[];
}
