import { expect, test } from "vitest";
import { parseEmploymentType } from "../../src/parse/employment-type.js";

test.each([
  ["Full-time", "FULL_TIME"],
  ["FullTime", "FULL_TIME"],
  ["Vollzeit oder Teilzeit", "FULL_TIME, PART_TIME"],
  ["https://schema.org/PER_DIEM", "PER_DIEM"],
  ["業務委託", "CONTRACTOR"],
  ["인턴", "INTERN"],
  ["Permanent", "Permanent"],
  ["Not full-time", "Not full-time"],
])("the employment type %s is %s", (raw, value) => {
  expect(parseEmploymentType(raw)).toEqual({ status: "ok", value, raw });
});
