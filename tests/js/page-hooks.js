// Resolves the modules that touch the table's page to `page.js`.

const REPLACED = /\/(dom|notices|stage|seats)\.js$/;

export function resolve(specifier, context, next) {
  return next(REPLACED.test(specifier) ? new URL("page.js", import.meta.url).href : specifier);
}
