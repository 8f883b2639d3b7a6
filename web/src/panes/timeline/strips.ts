// Everything that lies under the timeline's tracks, from the top down. Each entry gives any number
// of `Strip`s, and none for a trace that lacks its data.

import type { FunctionComponent } from "preact";
import type { Axis } from "../../parts/timeline/useGestures";
import { CounterStrips } from "../counters/CounterStrips";
import { ThreadStrips } from "../cpu/ThreadStrips";
import { LimiterStrip } from "../occupancy/LimiterStrip";
import { WaveStrips } from "../occupancy/WaveStrips";
import { BusyStrip } from "./BusyStrip";

export const STRIPS: FunctionComponent<{ axis: Axis }>[] = [
  BusyStrip,
  WaveStrips,
  LimiterStrip,
  ThreadStrips,
  CounterStrips,
];
