// Preloaded into a measured process. Its peak resident size, in kilobytes, includes its threads.
import { writeFileSync } from "node:fs";

process.on("exit", () => writeFileSync(process.env.PEAK_FILE, String(process.resourceUsage().maxRSS)));
