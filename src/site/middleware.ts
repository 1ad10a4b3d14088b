import type { MiddlewareHandler } from "astro";
import { isLean, packedPage } from "./lean/pack.ts";

export const onRequest: MiddlewareHandler = async (_context, next) => {
  const response = await next();
  if (!isLean || !response.headers.get("Content-Type")?.startsWith("text/html")) return response;
  return new Response(packedPage(await response.text()), response);
};
