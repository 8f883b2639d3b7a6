// The buttons that steer the recording.

import type { ComponentChildren, VNode } from "preact";
import { capitalise } from "../../data/format";
import type { Options } from "../../data/server";
import { Section } from "../../parts/layout/Pane";
import type { Recording } from "./useRecording";

interface OrderProps {
  /** The words on its button. */
  title: string;
  /** Gets the values of the named fields inside. */
  give: (fields: Options) => void;
  /** Why it cannot be given, if it cannot. */
  obstacle?: string | false;
  children?: ComponentChildren;
}

function Order({ title, give, obstacle, children }: OrderProps): VNode {
  function onSubmit(event: Event): void {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget as HTMLFormElement)];
    give(Object.fromEntries(fields.map(([name, value]) => [name, String(value)])));
  }
  return (
    <form class="order" onSubmit={onSubmit}>
      <button type="submit" disabled={Boolean(obstacle)}>
        {title}
      </button>
      {obstacle ? <span class="muted">{obstacle}</span> : children}
    </form>
  );
}

function Subject({ label, words }: { label: string; words: string[] }): VNode {
  return (
    <select name="subject" aria-label={label}>
      {words.map((word) => (
        <option key={word}>{word}</option>
      ))}
    </select>
  );
}

function Amount(props: { name: string; label: string; usual: number; most?: number }): VNode {
  return (
    <label class="control">
      <input type="number" name={props.name} min={1} max={props.most} defaultValue={props.usual} />
      <span class="muted">{props.label}</span>
    </label>
  );
}

/** `pid` is that of the process that was picked, if any. */
export function Orders({ recording, pid }: { recording: Recording; pid?: string }): VNode {
  const state = recording.contexts[0];
  const stopped = state && !state.collecting && "Collecting has stopped";
  const kinds = state?.allowed?.split(",").filter((kind) => kind !== "statistics") ?? [];
  const giving = (order: string) => (fields: Options) =>
    recording.give(order, { ...fields, process: pid });

  return (
    <Section title="Control" remark={pid ? `of process ${pid}` : "of every process"}>
      <div class="orders">
        <Order title="Take a snapshot" give={giving("snapshot")} obstacle={stopped}>
          <input type="text" name="subject" aria-label="Snapshot name" placeholder="name" />
        </Order>
        <Order title="Raise the detail" give={giving("detail")} obstacle={stopped}>
          <Subject label="Detail" words={["draws", "passes"]} />
          <Amount name="count" label="frames" usual={10} />
        </Order>
        <Order
          title="Capture"
          give={giving("capture")}
          obstacle={stopped || (!kinds.length && "Record with --allow framebuffer,targets,heatmap")}
        >
          <Subject label="Kind" words={kinds} />
          <Amount name="scale" label="% of the size" usual={100} most={100} />
        </Order>
        {state?.hud && <Order title="Toggle the HUD" give={giving("hud")} />}
        <Order title="Stop collecting" give={giving("stop")} obstacle={stopped} />
      </div>
      <p class="news" role="status">
        {capitalise(recording.news)}
      </p>
    </Section>
  );
}
