import type { OperationSignature } from "../../../model/operations.ts";
import type { Actor, Node } from "../../detections.ts";

/** One operation of a client's document. */
export interface GraphqlOperation {
  is: "graphql-operation";
  /** The document. */
  node: Node;
  name?: string;
  root: string;
  asks: OperationSignature[];
  /** The code that it is written in. Absent for a `.graphql` file. */
  by?: Actor;
}

/** Code sends a document. It knows that by its node, by an operation's name, or by how its file's path ends. */
export interface GraphqlSend {
  is: "graphql-send";
  node?: Node;
  name?: string;
  path?: string;
  by: Actor;
}
