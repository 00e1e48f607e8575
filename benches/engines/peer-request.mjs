// The peers get their input at the least cost: no URL parsing, no path cleaning, no new result.

export const RESULTS = {
  allow: { decision: "ALLOW" },
  deny: { decision: "DENY" },
  require_approval: { decision: "REQUIRE_APPROVAL" },
};

export function groupOf(request) {
  return request.action ?? request.scope;
}

export function subjectOf(request) {
  return request.command ?? request.path ?? request.domain ?? hostOf(request.url);
}

function hostOf(url) {
  const start = url.indexOf("//") + 2;
  return url.slice(start, url.indexOf("/", start));
}
