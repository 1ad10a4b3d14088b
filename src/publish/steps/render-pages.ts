import { text } from "node:stream/consumers";
import { type AstroIntegration, build } from "astro";
import { keepHeapSmall } from "../../runtime/memory.ts";

// The parent writes a word once the bundle is whole. Input that ends without one means that the parent is gone.
const released = text(process.stdin).then((word) => {
  if (!word) process.exit(1);
  if (word === "frugal") keepHeapSmall();
});

/** Compiling needs no bundle, and so only rendering waits for it. */
const waitForBundle: AstroIntegration = {
  name: "wait-for-bundle",
  hooks: {
    "astro:build:start": ({ setPrerenderer }) =>
      setPrerenderer((usual) => ({ ...usual, setup: () => released.then(() => usual.setup?.()) })),
  },
};

// Astro's command line refuses Node 20, but its API runs there.
await build({ root: process.cwd(), outDir: process.argv[2], logLevel: "error", integrations: [waitForBundle] });
