import { readFileSync } from "node:fs";
import { packageFile } from "../core/package-file.js";

const texts = new Map<string, string>();

/** The text of `sql/statements/<name>.sql`. Each `{{part}}` is filled with SQL of our own, never with a value. */
export function statement(name: string, parts: Record<string, string> = {}): string {
  const text = texts.get(name) ?? readFileSync(packageFile(`sql/statements/${name}.sql`), "utf8");
  texts.set(name, text);
  return text.replace(/\{\{(\w+)\}\}/g, (_, part: string) => {
    const sql = parts[part];
    if (sql === undefined) throw new Error(`The statement ${name} needs the part ${part}.`);
    return sql;
  });
}
