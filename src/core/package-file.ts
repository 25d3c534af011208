import { fileURLToPath } from "node:url";

/** The path of a file that ships in the package, from `src/` and from `dist/` alike. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}
