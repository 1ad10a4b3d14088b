import { menuHtml } from "../layouts/navigation.ts";

// The menu would be a kilobyte in each of thousands of pages. A classic script fills it in before the page is first drawn.
const script = `{
  const menu = document.currentScript.parentElement;
  menu.innerHTML = ${JSON.stringify(menuHtml())};
  for (const link of menu.querySelectorAll("a"))
    if (link.getAttribute("href") === menu.dataset.section) link.setAttribute("aria-current", "true");
}
`;

export const GET = (): Response => new Response(script, { headers: { "Content-Type": "text/javascript" } });
