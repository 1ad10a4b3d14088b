import { dictionary } from "../../details/pack.ts";

export const getStaticPaths = () => [{ params: { id: dictionary().id } }];

export const GET = (): Response => new Response(dictionary().bytes);
