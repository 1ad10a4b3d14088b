import { z } from "zod";
import { moduleSchema } from "../views/modules/schema.ts";
import { coverageReportSchema, resolutionReportSchema, validationReportSchema } from "../views/reports/schema.ts";

// Lists that grow with the repository are stored a line an item, apart from the record that they belong to.

const count = z.int().nonnegative();

/** The first line of a module's file. Its symbols, edges and incoming edges follow, in that order. */
export const moduleHeadSchema = moduleSchema.extend({ symbols: count, edges: count, incoming: count });

export const validationHeadSchema = validationReportSchema.omit({ warnings: true });
export const warningSchema = validationReportSchema.shape.warnings.element;
export const coverageHeadSchema = coverageReportSchema.omit({ gaps: true, unreached: true });
export const resolutionHeadSchema = resolutionReportSchema.omit({ doubtfulImports: true });
export const pathSchema = z.string();
