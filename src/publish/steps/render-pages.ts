import { build } from "astro";

// Astro's command line refuses Node 20, but its API runs there.
await build({ root: process.cwd(), outDir: process.argv[2], logLevel: "error" });
