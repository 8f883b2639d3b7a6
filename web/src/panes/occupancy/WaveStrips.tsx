// Under the timeline: the waves in flight, each wave, and the rays that they traced.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatCell, formatCount, formatDuration, formatTime } from "../../data/format";
import { type Report, recordOf, rowsOf, tableOf, withColumns } from "../../data/report";
import { traceHas } from "../../data/trace";
import { useView } from "../../data/useView";
import { Choice, type Choices, Link, Switch } from "../../parts/layout/controls";
import { type Fact, factsOf, Legend } from "../../parts/layout/Figures";
import type { Words } from "../../parts/layout/Tooltip";
import { framing } from "../../parts/timeline/framing";
import { type Spot, Strip, useWindowView } from "../../parts/timeline/Strip";
import { paintSteps, stepAt } from "../../parts/timeline/steps";
import type { Axis } from "../../parts/timeline/useGestures";
import { go, place } from "../../state/place";
import { isDuring, spanOf, type Timed } from "../../state/span";
import type { Colour } from "../../state/theme";
import { distinctColours } from "./colours";
import {
  heightOfOverlays,
  highestStack,
  type Level,
  type Overlay,
  paintLevels,
  paintOverlays,
  type Wave,
  WaveRows,
} from "./paint";

const MOST_WAVES = 3000;

const SPLITS: Choices = [
  ["", "Stage"],
  ["pipeline", "Pipeline"],
  ["event", "Event"],
  ["limit", "Limiting factor"],
];

const OVERLAYS: Choices = [
  ["", "None"],
  ["markers", "Markers"],
  ["targets", "Render targets"],
];

const WAVE_FACTS = ["pipeline_name", "stage", "duration_ns", "lanes", "rays", "in_flight"];

interface Props {
  axis: Axis;
  report: Report | undefined;
  colours: Colour[];
}

function InFlight({ axis, report, colours }: Props): VNode {
  const levels = rowsOf<Level>(report, "levels");
  const overlays = rowsOf<Overlay>(report, "overlays");
  const nearest = recordOf<Timed>(report, "nearest");
  const names = rowsOf<{ name: string; basis: string }>(report, "series");
  const basis = names[0]?.basis;

  function describe({ time }: Spot): Words | undefined {
    const isNow = (row: Timed): boolean => isDuring(time, row);
    const meanwhile = overlays.filter(isNow).map(({ name }) => name);
    const facts = levels
      .filter(isNow)
      .map(({ name, waves }): Fact => [name, formatCell(waves, "real")]);
    return facts.length
      ? { title: `Waves in flight (${basis})`, facts: [...facts, ["During", meanwhile.join(", ")]] }
      : undefined;
  }

  const tools = (
    <>
      <Choice name="waves" label="Colour waves by" choices={SPLITS} />
      <Choice name="overlay" label="Overlay" choices={OVERLAYS} />
      <Switch name="each" label="Each wave" />
      <Legend entries={names.map(({ name }, index) => [name, colours[index] ?? "neutral"])} />
      {nearest && <Link to={{ zoom: framing(spanOf(nearest)) }}>Go to the nearest waves</Link>}
    </>
  );
  return (
    <Strip
      axis={axis}
      name="waves"
      title="Waves in flight"
      remark={
        levels.length ? `to ${formatCell(highestStack(levels), "real")}, ${basis}` : undefined
      }
      height={80}
      tools={tools}
      paint={(canvas) => {
        paintLevels(canvas, levels, colours, heightOfOverlays(overlays));
        paintOverlays(canvas, overlays);
      }}
      describe={describe}
    />
  );
}

function ChosenWave({ id, report }: { id: string; report: Report | undefined }): VNode {
  const facts = factsOf(withColumns(tableOf(report, "wave"), WAVE_FACTS));
  return (
    <>
      <b>Wave {id}</b>
      {facts.flatMap(([name, value]) =>
        value ? (
          <span key={name}>
            <span class="muted">{name}</span> {value}
          </span>
        ) : (
          []
        ),
      )}
      <Link to={{ wave: undefined }}>Show all</Link>
    </>
  );
}

/** The chosen wave may be among those that the view left out. */
function including(waves: Wave[], chosen: Wave | undefined): Wave[] {
  return !chosen || waves.some(({ id }) => id === chosen.id)
    ? waves
    : [...waves, chosen].sort((a, b) => a.start_ns - b.start_ns);
}

/** A wave that is chosen stands out alone. */
function EachWave({ axis, report, colours }: Props): VNode {
  const { rows: waves, omitted } = tableOf(report, "waves");
  const chosen = place.wave;
  const details = useView(chosen && "wave", { id: chosen }).report;
  const rows = useMemo(
    () => new WaveRows(including(rowsOf<Wave>(report, "waves"), recordOf<Wave>(details, "wave"))),
    [report, details],
  );
  const colourOf = ({ id, series }: Wave): Colour =>
    chosen ? (String(id) === chosen ? "accent" : "line") : (colours[series] ?? "neutral");

  function describe({ time, level }: Spot): Words | undefined {
    const wave = rows.at(time, level);
    return (
      wave && {
        title: `Wave ${wave.id}`,
        facts: [
          ["Series", wave.name],
          ["Start", formatTime(wave.start_ns)],
          ["Duration", formatDuration(wave.duration_ns)],
          ["Lanes", wave.lanes],
        ],
      }
    );
  }

  const shown = formatCount(waves.length);
  return (
    <Strip
      axis={axis}
      name="each"
      title="Each wave"
      remark={omitted ? `${shown} of ${formatCount(waves.length + omitted)}` : shown}
      height={80}
      tools={chosen && <ChosenWave id={chosen} report={details} />}
      paint={(canvas) => rows.paint(canvas, colourOf)}
      describe={describe}
      onChoose={({ time, level }) => go({ wave: rows.at(time, level)?.id })}
    />
  );
}

function RayStrip({ axis, report }: Omit<Props, "colours">): VNode | null {
  type Rays = Timed & { rays: number };
  const rows = rowsOf<Rays>(report, "rays");
  const value = ({ rays, duration_ns }: Rays): number => (rays * 1e3) / duration_ns;
  const inWords = (rate: number): string => `${formatCell(rate, "real")} a µs`;
  const ceiling = Math.max(...rows.map(value));

  function describe({ time }: Spot): Words | undefined {
    const step = stepAt(rows, time);
    return step && { title: "Rays traced (estimated)", facts: [["Rate", inWords(value(step))]] };
  }

  return rows.length ? (
    <Strip
      axis={axis}
      name="rays"
      title="Rays traced"
      remark={`to ${inWords(ceiling)}`}
      paint={(canvas) => paintSteps(canvas, { rows, value, ceiling, colour: "hue-7" })}
      describe={describe}
    />
  ) : null;
}

export function WaveStrips({ axis }: { axis: Axis }): VNode | null {
  const { waves: by, overlay } = place;
  const each = Boolean(place.each);
  const hasWaves = traceHas("wave");
  const options = { by, overlay, each, limit: MOST_WAVES };
  const { report } = useWindowView(hasWaves ? "waves" : undefined, axis.span, options);
  const colours = distinctColours(rowsOf<Level>(report, "series").map(({ name }) => name));

  return hasWaves ? (
    <>
      <InFlight axis={axis} report={report} colours={colours} />
      {each && <EachWave axis={axis} report={report} colours={colours} />}
      <RayStrip axis={axis} report={report} />
    </>
  ) : null;
}
