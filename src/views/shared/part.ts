import type { z } from "zod";

export interface PartWriter {
  record<T>(name: string, value: T, schema: z.ZodType<T>): void;
  /** A line an item, for what grows with the repository. */
  list<T>(name: string, items: T[], schema: z.ZodType<T>): void;
  text(name: string, lines: Iterable<string>): void;
}

export interface PartReader {
  /** The manifest's, which is stored nowhere else. */
  commit: string | null;
  has(name: string): boolean;
  record<T>(name: string, schema: z.ZodType<T>): T;
  list<T>(name: string, schema: z.ZodType<T>): T[];
  text(name: string): string;
}

/** How one view of the atlas is stored. */
export interface ViewStorage<T> {
  write(view: T, out: PartWriter, modules: string[]): void;
  /** Nothing from a bundle that was written before the view existed. */
  read(stored: PartReader): T | undefined;
}
