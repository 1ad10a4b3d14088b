import type { APIRoute } from "astro";
import { agentTexts, textResponse } from "../../data/agents.ts";

export const getStaticPaths = () => [...agentTexts.keys()].map((text) => ({ params: { text } }));

export const GET: APIRoute = ({ params }) => textResponse(`${agentTexts.get(params.text ?? "")?.join("\n")}\n`);
