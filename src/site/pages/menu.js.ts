import { HEADER, SKIP_LINK } from "../layouts/header-html.ts";
import { menuHtml } from "../layouts/navigation.ts";

// This is a classic script, which runs as the parser meets it, so a page is never drawn without its menu.
const script = `{
  const menu = document.currentScript.parentElement;
  document.body.insertAdjacentHTML("afterbegin", ${JSON.stringify(SKIP_LINK)});
  document.querySelector(".top").innerHTML = ${JSON.stringify(HEADER)};
  menu.innerHTML = ${JSON.stringify(menuHtml())};
  for (const link of menu.querySelectorAll("a"))
    if (link.getAttribute("href") === menu.dataset.section) link.setAttribute("aria-current", "true");
}
`;

export const GET = (): Response => new Response(script, { headers: { "Content-Type": "text/javascript" } });
