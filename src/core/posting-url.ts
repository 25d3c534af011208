/** Only names that never identify a posting: `ref`, `source` and `gh_jid` do on some boards. */
const TRACKING =
  /^(?:utm_\w*|(?:g|d|fb|ms|tt|tw|y)cl(?:k)?id|[gw]braid|gclsrc|gad_\w+|srsltid|igshid|li_fat_id|mc_[ce]id|_ga|_gl|_hs\w+|mkt_tok|trk|trackingid|gh_src|lever-(?:source|origin)(?:\[\]|%5b%5d)?|jsessionid|phpsessid)$/i;

/** A posting's URL as its identity: no tracking parameters. Other parameters and the fragment may tell postings apart. */
export function postingUrl(url: string): string {
  const hash = url.indexOf("#");
  if (hash < 0) return withoutTracking(url);
  const fragment = withoutTracking(url.slice(hash));
  return withoutTracking(url.slice(0, hash)) + (fragment === "#" ? "" : fragment);
}

function withoutTracking(part: string): string {
  const mark = part.indexOf("?");
  const path = (mark < 0 ? part : part.slice(0, mark)).replace(/;jsessionid=[^/;]*/i, "");
  const pairs = mark < 0 ? [] : part.slice(mark + 1).split("&");
  const kept = pairs.filter((pair) => pair !== "" && !TRACKING.test(pair.split("=", 1)[0] ?? ""));
  return kept.length === 0 ? path : `${path}?${kept.join("&")}`;
}
