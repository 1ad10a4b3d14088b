import type { Place } from "../../../model/services.ts";
import type { HttpBinding, MessageType } from "../detections.ts";

export interface Method {
  name: string;
  at: Place;
  summary?: string;
  /** The types of its request and its response, as they are written. */
  types: string[];
  bindings: HttpBinding[];
}

export interface Service {
  /** With its package. */
  fullName: string;
  methods: Method[];
}

export type ProtoMessage = Pick<MessageType, "name" | "fields" | "summary"> & { at: Place };

/** What one `.proto` file or stub declares. */
export interface Contract {
  services: Service[];
  messages: ProtoMessage[];
  /** The full names of its enums. */
  enums: string[];
}

export const simpleName = (fullName: string): string => fullName.slice(fullName.lastIndexOf(".") + 1);
