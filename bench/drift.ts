import { simulateDrift } from "./drift-simulation.js";
import { type Figure, scaled } from "./support/workbench.js";

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

/** A price that goes from 2% to 60% missing, in simulated sources of three sizes. */
export async function benchDrift(): Promise<Figure[]> {
  return [20, 50, 400].flatMap((pages) => {
    const { caught, falseAlarms } = simulateDrift({ pages, sources: scaled(1000), steadyNights: 14, seed: 1 });
    const work = `drift, ${pages} pages a night`;
    return [
      { work: `${work}: caught at once`, ours: percent(caught), baseline: "every break", ratio: caught, target: 0.99 },
      {
        work: `${work}: false alarms`,
        ours: percent(falseAlarms),
        baseline: "one night in 500",
        ratio: falseAlarms * 500,
        target: 1,
        atMost: true,
      },
    ];
  });
}
