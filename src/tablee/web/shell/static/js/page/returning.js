// Back and Forward show a page as it was left, from the back/forward cache or from the HTTP cache,
// without asking the server. So such a page loads again. A form with `data-draft` keeps its choices.

const DRAFT = "tablee.draft";
const RETRY = 3000;

const fields = () =>
  /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("form[data-draft] :is(input, select, textarea)")
  );

async function catchUp() {
  // Reload only once the server answers: a stale page is better than the browser's error page.
  const answer = await fetch("/livez").catch(() => null);
  if (!answer?.ok) return void setTimeout(catchUp, RETRY);
  const draft = [...fields()].map(({ value, checked }) => ({ value, checked }));
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch {
    // Storage is forbidden, so the form starts afresh.
  }
  location.reload();
}

function restoreDraft() {
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "[]");
    sessionStorage.removeItem(DRAFT);
    if (draft.length === fields().length)
      fields().forEach((field, at) => Object.assign(field, draft[at]));
  } catch {
    // Storage is blocked, so no draft was saved.
  }
}

restoreDraft();
addEventListener("pageshow", ({ persisted }) => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (persisted || visit?.type === "back_forward") catchUp();
});
