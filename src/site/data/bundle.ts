import { readOwnBundle } from "../../bundle/read.ts";
import { bundleDir } from "./location.ts";

export const atlas = readOwnBundle(bundleDir);
