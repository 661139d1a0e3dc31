// The site serves two folders as one `/static`, so a module may import its neighbour in the other.

import { existsSync } from "node:fs";

export function resolve(specifier, context, next) {
  const address = specifier.startsWith(".") && new URL(specifier, context.parentURL);
  if (!address || existsSync(address)) return next(specifier, context);
  return next(address.href.replace("/pages/static/", "/shell/static/"), context);
}
