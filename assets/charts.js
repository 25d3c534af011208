// Draws each figure[data-chart]; src/server/dashboard/chart.ts describes the data.
// Labels reach the page only as canvas text or through uPlot's textContent, never as markup.
const { uPlot } = window;

const DAY_SECONDS = 86_400;
const LABEL_ROW_PX = 18;

const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const seriesColour = (index) =>
  theme("series")
    .split(/\s+/)
    .at(index % theme("series").split(/\s+/).length);
const font = (scale = 1) => `${11 * scale}px ${getComputedStyle(document.body).fontFamily}`;
const utc = (time, options) => new Date(time * 1000).toLocaleString("en-GB", { timeZone: "UTC", ...options });
const stamp = (time) => new Date(time * 1000).toISOString().slice(0, 16).replace("T", " ").replace(" 00:00", "");

function timeLabels(_plot, times, _axis, _space, step) {
  const parts = step < 28 * DAY_SECONDS ? { day: "numeric" } : { year: "numeric" };
  return times.map((time) => utc(time, time % DAY_SECONDS ? { timeStyle: "short" } : { month: "short", ...parts }));
}

/** Versions are bands behind the lines, and replays are dashed rules. Each kind has a row of labels above the plot. */
function annotate(plot, { bands = [], marks = [] }) {
  const { ctx, bbox } = plot;
  const scale = uPlot.pxRatio;
  const right = bbox.left + bbox.width;
  const place = (time) => plot.valToPos(time, "x", true);
  const within = (x) => Math.min(right, Math.max(bbox.left, x));
  const [row, gap] = [LABEL_ROW_PX * scale, 6 * scale];
  ctx.save();
  Object.assign(ctx, { font: font(scale), textAlign: "left", textBaseline: "middle", lineWidth: scale });
  bands.forEach(({ time, label }, index) => {
    const from = index === 0 ? bbox.left : within(place(time));
    const width = (bands[index + 1] ? within(place(bands[index + 1].time)) : right) - from;
    if (width <= 0) return;
    ctx.fillStyle = `${theme("accent")}${index % 2 ? "14" : "00"}`;
    ctx.fillRect(from, bbox.top, width, bbox.height);
    ctx.fillStyle = `${theme("accent")}${index % 2 ? "38" : "1c"}`;
    ctx.fillRect(from, bbox.top - row - gap, width, row);
    ctx.fillStyle = theme("ink");
    const fitting = [label, label.replace(/\S+-(?=v\d+)/g, "")].find(
      (text) => ctx.measureText(text).width + gap < width,
    );
    if (fitting) ctx.fillText(fitting, from + gap, bbox.top - row / 2 - gap);
  });
  let free = right + gap;
  ctx.setLineDash([4 * scale, 3 * scale]);
  Object.assign(ctx, { strokeStyle: theme("accent"), fillStyle: theme("accent") });
  for (const { time, label } of marks.toReversed()) {
    const x = place(time);
    if (x !== within(x)) continue;
    ctx.beginPath();
    ctx.moveTo(x, bbox.top - 2 * row - gap);
    ctx.lineTo(x, bbox.top - row - gap);
    ctx.moveTo(x, bbox.top - gap);
    ctx.lineTo(x, bbox.top + bbox.height);
    ctx.stroke();
    if (x > free) continue;
    free = Math.max(0, x - ctx.measureText(label).width - gap);
    ctx.fillText(label, free, bbox.top - 1.5 * row - gap);
  }
  ctx.restore();
}

function options(data) {
  const { unit, times, series, marks = [], bands = [] } = data;
  const isPercent = unit === "percent";
  const axis = { font: font(), stroke: () => theme("quiet"), ticks: { show: false } };
  const tick = (value) => `${value.toLocaleString("en-US", { maximumFractionDigits: 8 })}${isPercent ? "%" : ""}`;
  const [first, last] = [times[0], Math.max(times.at(-1), ...marks.map(({ time }) => time))];
  const margin = (last - first) * 0.015 || DAY_SECONDS;
  const isWhole = (min, max) => times[0] === times.at(-1) || (min <= first && max >= times.at(-1));
  return {
    padding: [bands.length > 0 ? (marks.length > 0 ? 2 : 1) * LABEL_ROW_PX + 10 : 8, 12, 0, 0],
    tzDate: (time) => uPlot.tzDate(new Date(time * 1000), "Etc/UTC"),
    scales: {
      x: { range: (_, min, max) => (isWhole(min, max) ? [first - margin, last + margin] : [min, max]) },
      y: {
        range: (_, min, max) => {
          // A little room at both ends keeps a line at 0% or 100% whole.
          if (isPercent) return [-0.03, 1.06].map((share) => share * Math.max(5, max ?? 0));
          const room = (max - min) * 0.2 || Math.abs(max) * 0.05 || 1;
          return [min - room, max + room];
        },
      },
    },
    axes: [
      { ...axis, grid: { show: false }, space: 84, size: 30, values: timeLabels },
      {
        ...axis,
        grid: { stroke: () => theme("line"), width: 1 },
        values: (_, values) => values.map(tick),
        size: (_, labels) => 20 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length)),
      },
    ],
    cursor: { y: false },
    legend: { markers: { width: 0, fill: (_, index) => (index > 0 ? seriesColour(index - 1) : null) } },
    series: [
      { label: "Time", value: (_plot, _time, _series, at) => stamp(times[at ?? times.length - 1]) },
      ...series.map(({ label, texts }, index) => ({
        label,
        width: 2,
        stroke: () => seriesColour(index),
        value: (_plot, _value, _series, at) => texts[at ?? times.length - 1],
        points: {
          size: 5,
          fill: () => seriesColour(index),
          filter: (plot, which, show) => (show ? null : alone(plot.data[which])),
        },
        ...(!isPercent && { paths: uPlot.paths.stepped({ align: 1 }), fill: () => `${seriesColour(index)}14` }),
      })),
    ],
    hooks: { drawClear: [(plot) => annotate(plot, data)] },
  };
}

/** A value between two gaps makes no line, so it always gets a dot. */
function alone(values) {
  const isGap = (index) => (values[index] ?? null) === null;
  return [...values.keys()].filter((index) => !isGap(index) && isGap(index - 1) && isGap(index + 1));
}

function draw(figure) {
  const data = JSON.parse(figure.dataset.chart);
  const size = () => ({ width: figure.clientWidth, height: data.unit === "percent" ? 290 : 180 });
  const columns = [data.times, ...data.series.map(({ values }) => values)];
  const plot = new uPlot({ ...options(data), ...size() }, columns, figure);
  new ResizeObserver(() => plot.width === figure.clientWidth || plot.setSize(size())).observe(figure);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => plot.redraw());
  if (!data.links) return;
  // uPlot keeps back the click that ends a drag. A zoomed plot waits, in case this is the double click that undoes it.
  let pending;
  plot.over.addEventListener("click", ({ clientX, detail }) => {
    clearTimeout(pending);
    const link = data.links[plot.posToIdx(clientX - plot.over.getBoundingClientRect().left)];
    const isZoomed = plot.scales.x.min > data.times[0] || plot.scales.x.max < data.times.at(-1);
    if (link && detail < 2) pending = setTimeout(() => location.assign(link), isZoomed ? 400 : 0);
  });
}

for (const figure of document.querySelectorAll("figure[data-chart]")) draw(figure);

const mark = document.querySelector(".source mark");
mark?.parentElement.scrollTo(0, mark.offsetTop - mark.parentElement.clientHeight / 2);
