import { html } from "hono/html";
import type { Markup } from "./elements.js";

/** What assets/charts.js draws. Times are in seconds. */
export interface Chart {
  unit: "percent" | "amount";
  times: number[];
  /** `texts` are the exact values, for the legend: `values` only place the line. */
  series: { label: string; values: (number | null)[]; texts: string[] }[];
  /** Where a click on each time leads. */
  links?: string[];
  /** Stretches in which one extractor version read the pages, each lasting until the next. */
  bands?: { time: number; label: string }[];
  marks?: { time: number; label: string }[];
}

export const seconds = (date: Date): number => date.getTime() / 1000;

/** The data rides in an attribute, where it is escaped like any other text and no script element is needed. */
export const chart = (label: string, data: Chart): Markup =>
  html`<figure class="chart ${data.unit}" aria-label="${label}" data-chart="${JSON.stringify(data)}"><noscript>The chart needs JavaScript.</noscript></figure>`;
