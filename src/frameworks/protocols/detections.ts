import type { OperationSignature } from "../../model/operations.ts";
import type { MessageField } from "../../model/services.ts";
import type { Actor, Handler } from "../detections.ts";
import type { GraphqlOperation, GraphqlSend } from "./graphql/detections.ts";
import type { Procedure } from "./trpc/detections.ts";

// What is seen of protocols whose operations are known by a name, where HTTP's are known by a path.

/** An HTTP route that a gateway turns into an operation. */
export interface HttpBinding {
  method: string;
  path: string;
  /** The path as generators of documents spell it, where that has another shape. */
  documentedAs?: string;
}

/** A contract lists an operation. That says nothing of who serves it. */
export interface OperationDeclaration extends OperationSignature {
  is: "declaration";
  /** Operations of one contract are served together. */
  contract: string;
  summary?: string;
  /** The names of the messages that it takes and gives. */
  messages?: string[];
  bindings?: HttpBinding[];
  /** It is read from generated code, and gives way to what that was generated from. */
  generated?: boolean;
  /** The contract is a copy of somebody else's, and counts only where it is served here. */
  foreign?: boolean;
}

/** Code serves an operation. */
export interface OperationImplementation extends OperationSignature {
  is: "implementation";
  handlers: Handler[];
  /** It counts only if a contract has the operation, whatever the case and the underscores of its name. */
  ifDeclared?: boolean;
  /** Only its declaration shows that it could serve, so it gives way to what is handed to a server. */
  unregistered?: boolean;
  /** It also serves the operation's HTTP bindings. */
  gateway?: boolean;
  /** The file that sets up its server, where that may be in another service than the handler. */
  servedFrom?: string;
  /** The class that should have a handler, is fully known, and has none. */
  lackingIn?: string;
}

/** A method that may serve an RPC whose contract is in another repository. */
export interface RpcHandler {
  is: "rpc-handler";
  /** `Service/method`, as the code spells them. */
  name: string;
  code: Actor;
}

/** A server of the protocol is set up here, whether or not its handlers can be traced. */
export interface ProtocolServer extends Pick<OperationSignature, "protocol"> {
  is: "protocol-server";
}

/** Code asks for an operation. */
export interface OperationCall extends OperationSignature {
  is: "invocation";
  by: Actor;
  /** Only its name says that it is one, so it counts only if an endpoint has that name. */
  ifServed?: boolean;
}

/** A contract lists a message's fields. */
export interface MessageType extends Pick<OperationSignature, "protocol"> {
  is: "message-type";
  name: string;
  fields: MessageField[];
  summary?: string;
  /** It is on the map only if an endpoint takes or gives it. */
  ifUsed?: boolean;
}

export type ProtocolDetection =
  | OperationDeclaration
  | OperationImplementation
  | RpcHandler
  | ProtocolServer
  | OperationCall
  | MessageType
  | GraphqlOperation
  | GraphqlSend
  | Procedure;
