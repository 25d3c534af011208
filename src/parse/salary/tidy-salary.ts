import { anyWord } from "../price/price-words.js";

const COUNT = "(?<![\\d.,]|[$€£¥₹₩] ?)\\d{1,3}(?:[.,]\\d\\d?)?";
const COUNTS = `${COUNT}(?: ?(?:-|~|to|bis|à|a) ?${COUNT})?`;
const PAYMENTS = new RegExp(
  `(?:${anyWord("sur en em in")} |[x×*] ?)?(?<![\\d.,])(1[2-9]|2[0-4]) ?(?:薪|${anyWord("pagas pagos salários (?:monats)?gehälter mensualités")})|(?:${anyWord("sur")} |[x×*] ?)(1[2-8])(?![\\d.,])(?: ?(?:mois|meses|months|个月))?|(?<![\\d.,])(1[2-4]) ?(?:x|mal)(?: (?:jährlich|pro jahr))?(?![a-z])`,
  "i",
);

/** Numbers and periods that speak of something other than the pay. */
const NOISE = new RegExp(
  [
    "(?<![\\d$€£.,-])(?:401 ?\\(?k|403 ?\\(?b)\\)?(?![a-z])",
    `${COUNTS} ?%`,
    "(?<!\\d)\\d\\d?:\\d\\d(?!\\d)",
    "(?<![\\d.,])(?:\\d{4}-\\d\\d-\\d\\d|\\d\\d?[./]\\d\\d?[./](?:19|20)\\d\\d|20\\d\\d/\\d\\d)(?!\\d)",
    `${COUNTS}[ -]?(?:hours?|hrs?|h|days?|stunden|std\\.?|tage|heures|jours|horas|d[ií]as)(?: ?/ ?| (?:per|an?|pro|die|par|por|a la|al) | |-)${anyWord("week(?:ly)? wk pw day month year fortnight woche monat semaine hebdo… mois seman… mes")}`,
    "(?:[週周주月월1] ?日?)\\d{1,3}(?:[~-]\\d\\d?)? ?(?:時間|시간|小时|日|일|天|回|회)|[年연] ?\\d\\d? ?[回회]",
    "(?<![\\d.,])\\d{1,4}(?:[~-]\\d\\d?)?(?:年(?![薪収])|년)(?:\\d\\d?月)?",
    anyWord(
      "(?:paid|payable)_(?:bi-?)?(?:weekly|monthly|fortnightly|daily) (?:weekly|daily)_pay(?![_:]{1,2}(?:of_)?[$€£\\d]) annual_(?:leave|review) 1[34]\\.?(?:th|e|ème|º|°)?_(?:month|mois|monatsgehalt|salário)",
    ),
  ].join("|"),
  "gi",
);

const SPELLINGS: [RegExp, string][] = [
  [/(?<=\d) ?(?:lpa|l\.p\.a\.?)(?![a-z])/gi, " lakh INR p.a."],
  [/(?<=\d) ?L(?![\p{L}.])/gu, " lakh"],
  [/(?<=\d) ?(?:MM?(?![\p{L}\d])|M(?=[A-Z]{3}\b))|(?<=\d[.,]\d\d?)m(?![\p{L}\d])/gu, " million "],
  [/(?<=\d) ?mil{1,2}\.?(?= ?(?:krw|won|₩|yen|jpy|vnd|idr))/gi, " million"],
  [/(?<=\d) ?(?:T€|TEUR|KEUR|KE\b)/gi, "k €"],
  [/(?<=\d)k(?=(?:pa|p\.a|usd|gbp|chf)\b)/gi, "k "],
  [/(?<=\d)w(?![a-z])/gi, "万"],
  [/(?<=\d), (?=000(?!\d))/g, ","],
  // The price scanner would take the next number for cents, or for the rest of a sum.
  [/(?<=\d)[.,] (?=\d)/g, "; "],
  [/(?<=[万萬만千천억億亿]) (?=\d)(?![\d,]{1,6} ?[万萬만千천百백円元원])/g, "; "],
  [/ {2,}/g, " "],
];

/** Folded text as the price scanner can read it, without the numbers that are plainly no pay. */
export function tidySalary(folded: string): { text: string; payments: number | undefined } {
  const match = PAYMENTS.exec(folded);
  let text = (match ? folded.replace(PAYMENTS, " ") : folded).replace(NOISE, " ; ");
  for (const [pattern, plain] of SPELLINGS) text = text.replace(pattern, plain);
  return { text: text.trim(), payments: match ? Number(match[1] ?? match[2] ?? match[3]) : undefined };
}
