import type { Framework } from "../../../rule.ts";
import { astroPages } from "./astro.ts";
import { expoRouter } from "./expo.ts";
import { nuxt } from "./nuxt.ts";
import { reactRouter } from "./react-router.ts";
import { vueComponents } from "./registered.ts";
import { angularRouter, vueRouter } from "./routers.ts";
import { svelteKit } from "./sveltekit.ts";

export const frontEnds: Framework[] = [
  nuxt,
  svelteKit,
  astroPages,
  expoRouter,
  vueComponents,
  vueRouter,
  reactRouter,
  angularRouter,
];
