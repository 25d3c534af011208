import type { JobReading, Observation, PriceReading } from "../../index.js";
import { clipped } from "./format.js";
import { table } from "./table.js";

type AnyReading = PriceReading | JobReading | Observation;

/** A field's value, and its raw text where that has a column of its own. */
type Shown = [value: string | boolean | null, raw?: string | null];

const span = (low: string | null, high: string | null): string =>
  high === null ? `${low}` : `${low ?? "up to "}${low ? "–" : ""}${high}`;

function valuesOf(row: AnyReading): Record<string, Shown> {
  if ("itemKey" in row) {
    return {
      price: [row.priceAmount && `${span(row.priceAmount, row.priceMaxAmount)} ${row.currency}`, row.rawPrice],
      listPrice: [row.listPriceAmount],
      currency: [row.currency],
      title: [row.title],
      sku: [row.sku],
      availability: [row.availability],
    };
  }
  const pay = `${span(row.salaryMin, row.salaryMax)} ${row.salaryCurrency ?? ""}${row.salaryPeriod ? `/${row.salaryPeriod}` : ""}`;
  return {
    title: [row.title],
    company: [row.company],
    location: [row.location],
    salary: [(row.salaryMin ?? row.salaryMax) && pay, row.rawSalary],
    posted: [row.postedOn, row.rawPosted],
    employmentType: [row.employmentType],
    description: [row.description],
  };
}

/** One reading, field by field: its status, its value, the raw text and the rule that found it. */
export function describeReading(row: AnyReading): string[] {
  const [main, label] =
    "itemKey" in row ? ["price", row.itemKey && `item ${row.itemKey}`] : ["title", `posting ${row.postingId}`];
  const own = Object.entries(row.attributes).map(([name, value]): [string, Shown] => [name, [value]]);
  const fields = [...Object.entries(valuesOf(row)), ...own].flatMap(([field, [value, raw]]) => {
    const status = field === main ? row.parseStatus : row.fieldStatus[field];
    if (!status) return [];
    const detail = row.fieldDetail[field] ?? {};
    const reason = field === main ? row.parseReason : detail.reason;
    const text = raw ?? detail.raw;
    return {
      field,
      status: reason && status !== "ok" ? `${status} (${reason})` : status,
      value: clipped(String(value ?? ""), 40),
      "raw text": text ? `"${clipped(text, status === "ok" ? 40 : 120)}"` : "",
      rule: detail.rule,
    };
  });
  return [
    ...(label ? [`  ${label}`] : []),
    table(fields, "  "),
    ...(row.flags.length > 0 ? [`  flags: ${row.flags.join(", ")}`] : []),
  ];
}
