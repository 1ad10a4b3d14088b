// Stands in for Astro's command line, which refuses Node 20.
process.env.ASTRO_TELEMETRY_DISABLED = "1";
const { dev, sync } = await import("astro");
await (process.argv[2] === "dev" ? dev({}) : sync({ logLevel: "error" }));
