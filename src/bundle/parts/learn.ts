import type { Learning } from "../../model/learn.ts";
import type { Part } from "./part.ts";

export const learn: Part<Learning> = { write: () => {}, read: () => undefined };
