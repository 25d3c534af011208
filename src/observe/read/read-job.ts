import type { JobReading } from "../../core/reading.js";
import type { CompiledExtractor, CompiledField } from "../../extract/compile-extractor.js";
import { parseDate } from "../../parse/date/parse-date.js";
import { asText, type ItemReader } from "./item-reader.js";
import { readAttributes } from "./read-attributes.js";

type JobFields = Record<
  "title" | "company" | "location" | "description" | "salary" | "posted" | "employmentType",
  CompiledField
>;

export function readJob(reader: ItemReader, extractor: CompiledExtractor, postingId: string, now: Date): JobReading {
  const fields = extractor.fields as JobFields;
  const title = reader.read(fields.title, asText);
  reader.noteDetail(fields.title, title, title.status !== "ok");
  const dateOptions = { market: reader.scope.page.market, now, timeZone: reader.options.timeZone };
  const posted = reader.read<{ date: string }>(fields.posted, ({ text }) => parseDate(text, dateOptions));
  reader.note(fields.posted, posted, false);
  const salary = reader.read(fields.salary, () => ({ status: "unparseable", reason: "not_parsed" }));
  reader.note(fields.salary, salary, false);

  return {
    postingId,
    parseStatus: title.status,
    parseReason: title.status === "ok" ? null : title.reason,
    title: title.status === "ok" ? title.value : null,
    company: reader.text(fields.company),
    location: reader.text(fields.location),
    description: reader.text(fields.description),
    employmentType: reader.text(fields.employmentType),
    postedOn: posted.status === "ok" ? posted.date : null,
    rawPosted: posted.found?.text || null,
    salaryMin: null,
    salaryMax: null,
    salaryCurrency: null,
    salaryPeriod: null,
    rawSalary: salary.found?.text || null,
    parsedWithAi: false,
    attributes: readAttributes(reader, extractor, now),
    fieldStatus: reader.fieldStatus,
    fieldDetail: reader.fieldDetail,
    flags: reader.flags,
  };
}
