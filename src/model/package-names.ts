import { namesProjectsByDomain } from "./conventions.generated.ts";
import { baseNameOf } from "./paths.ts";

/** A package named by its address, such as `example.com/shop/billing`, is known by the last part. */
export const shortPackageName = (name: string): string =>
  name.startsWith("@") ? name : baseNameOf(name.replace(/\/v\d+$/, ""));

const BARE_DOMAIN = /^(?:(?:go|www)\.)?([\w-]+)(?:\.[\w-]+)+(?:\/v\d+)?$/;

/** `shop` for the Go module `shop.dev/v2`. In other families a dot is part of the name, as in `socket.io`. */
export const withoutDomain = (name: string, family = ""): string =>
  namesProjectsByDomain.includes(family) ? name.replace(BARE_DOMAIN, "$1") : name;
