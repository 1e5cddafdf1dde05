// The list of bursts: which are on it, by search and page.

import { get } from "./api.js";
import { showRows } from "./burst-rows.js";
import { $, plural, setAction, write } from "./elements.js";

const PAGE_BURSTS = 50;
const TYPING_MS = 200;
const REFRESH_MS = 2000;

let journal = null;
let query = {}; // a search's `text` and `field`, and a page's `before` or `after`. Empty for the live list
let found = null; // the last answer, with the query that it answers
let request = null; // the newest, which alone may show its answer
let typing = null;

const progress = (status) => `${status?.bursts} ${status?.posteriors}`;

function searched() {
  const text = $("search").value.trim();
  return text ? { text, field: $("search-field").value } : {};
}

async function fetchPage(view, actions, isRefresh) {
  const own = { progress: progress(view.state.status), isRefresh, answeredAt: null };
  request = own;
  try {
    const answer = await get(`bursts?${new URLSearchParams(query)}`);
    if (request !== own) return;
    // Paging has reached the newest bursts, so the list follows them again.
    if (query.after && !answer.newer) query = searched();
    found = Object.keys(query).length ? { ...answer, query } : null;
  } catch (error) {
    if (request === own && !isRefresh) actions.fail(`Cannot list bursts: ${error.message}`);
  }
  own.answeredAt = performance.now();
  actions.choose();
}

function turnTo(page, view, actions) {
  query = { ...searched(), ...page };
  if (Object.keys(query).length) fetchPage(view, actions, false);
  else found = request = null;
  actions.choose();
}

// New bursts and posteriors may belong on a page that was fetched before they came.
function refreshIfDue(view, actions) {
  if (!Object.keys(query).length || !request?.answeredAt || view.state.stale) return;
  const isDue = performance.now() - request.answeredAt > REFRESH_MS;
  if (isDue && request.progress !== progress(view.state.status)) fetchPage(view, actions, true);
}

function livePage({ bursts, status }) {
  const hasOlder = bursts.length >= PAGE_BURSTS && status?.bursts > bursts.length;
  return { bursts, query: {}, newer: false, older: hasOlder };
}

function summary(page) {
  if (request && !request.answeredAt && !request.isRefresh) return "Searching…";
  if (!page.query.text) return page.bursts.length ? "" : "No bursts";
  if (!page.bursts.length) return "No burst matches";
  const matches = plural(page.bursts.length, "match", "matches");
  return page.older || page.newer ? `${matches} on this page` : matches;
}

export function show(view, actions) {
  const turn = (page) => turnTo(page, view, actions);
  if (view.state.status && view.state.status.journal !== journal) {
    journal = view.state.status.journal;
    return turn({});
  }
  refreshIfDue(view, actions);
  const page = found ?? livePage(view.state);
  const bursts = showRows(page.bursts, JSON.stringify([journal, page.query]), view, actions);
  write("search-note", summary(page));
  setAction("newest", page.newer && (() => turn({})));
  setAction("newer", page.newer && (() => turn({ after: bursts[0]?.seq ?? page.query.before - 1 })));
  setAction("older", page.older && (() => turn({ before: bursts.at(-1).seq })));
  $("search-field").onchange = () => turn({});
  $("search").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => turn({}), TYPING_MS);
  };
}
