import { z } from "zod";
import { suggest } from "../core/suggest.js";

/** An object that refuses an unknown key, naming the nearest valid one. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => `there is no setting "${key}". ${suggest(key, Object.keys(shape))}`).join("\n")
        : undefined,
  });
}

export function oneOf<const Words extends readonly [string, ...string[]]>(words: Words) {
  return z.enum(words, {
    error: ({ input }) =>
      input === undefined
        ? `this is required. ${suggest("", words)}`
        : `${JSON.stringify(input)} is not allowed here. ${suggest(String(input), words)}`,
  });
}

/** A string that passes if `problemOf` has nothing to say about it. */
export function checkedString(problemOf: (text: string) => string | undefined): z.ZodString {
  return z.string().superRefine((text, context) => {
    const message = problemOf(text);
    if (message) context.addIssue({ code: "custom", message });
  });
}

export const aFunction = <Fn>(): z.ZodCustom<Fn, Fn> =>
  z.custom<Fn>((value) => typeof value === "function", "this must be a function.");

export const httpUrl = checkedString((text) =>
  /^https?:\/\//i.test(text.trim()) && URL.canParse(text)
    ? undefined
    : `"${text}" is not a URL that starts with http:// or https://.`,
);

/** The message leaves out what was written: it may be the secret itself. */
export const environmentName = checkedString((text) =>
  /^[A-Za-z_]\w*$/.test(text) ? undefined : "give the name of an environment variable, not its value.",
);
