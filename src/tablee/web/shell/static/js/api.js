// The site's HTTP routes, called with the visitor's cookie.

import { toast } from "./dom.js";
import { _ } from "./i18n.js";

/** A refusal, in the visitor's language. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/**
 * @param {string} method @param {string} path @param {unknown} [body] JSON data, or a file
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const response = await fetch(path, {
    method,
    headers: body === undefined ? {} : { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer !== undefined) return answer;
  if (response && answer?.error) throw new ApiError(response.status, answer.error, answer.message);
  throw new ApiError(0, "unreachable", _("The server cannot be reached. Try again in a moment."));
}

/** @param {string} path */
export const get = (path) => api("GET", path);

/** @param {string} path @param {unknown} [body] */
export const post = (path, body) => api("POST", path, body);

/**
 * Wrap a listener: a refusal becomes a toast, and a double click runs it once.
 * @template {unknown[]} A
 * @param {(...args: A) => Promise<unknown>} action
 * @returns {(...args: A) => Promise<void>}
 */
export function guarded(action) {
  let running = false;
  return async (...args) => {
    if (args[0] instanceof SubmitEvent) args[0].preventDefault();
    if (running) return;
    running = true;
    try {
      await action(...args);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message, "error");
    } finally {
      running = false;
    }
  };
}
