import type { APIRoute } from "astro";
import { markdownPage, markdownPages, textResponse } from "../../data/agents.ts";

export const getStaticPaths = () => markdownPages().map((page) => ({ params: { page }, props: { page } }));

export const GET: APIRoute = ({ props }) => textResponse(markdownPage(props.page));
