import { z } from "zod";
import { selectorProblem } from "../extract/check-rule.js";
import { checkedString, closedObject } from "./schema-parts.js";

export const browserSchema = closedObject({
  path: z.string().min(1).optional(),
  sandbox: z.boolean().optional(),
  closeTimeoutMs: z.number().positive().default(10_000),
});

const selector = checkedString(selectorProblem).optional();

export const renderSchema = z.union([
  z.boolean(),
  closedObject({ waitFor: selector, detailWaitFor: selector, details: z.boolean().optional() }),
]);
