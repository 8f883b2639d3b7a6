import { place } from "../state/place";
import { parseSpan, type Span, spanOf, type Timed, windowOptions } from "../state/span";
import { recordOf } from "./report";
import { type Answer, useView } from "./useView";

const WORK_ROWS = 200;

/** The chosen range as a stretch of time, however it was chosen, and the `stretch` view of it. */
export function useRange(): { span: Span | undefined; stretch: Answer } {
  const { frames, time, surface } = place;
  const dragged = parseSpan(time);
  const options = { ...(dragged ? windowOptions(dragged) : { frames }), surface, limit: WORK_ROWS };
  const stretch = useView(dragged || frames ? "stretch" : undefined, options);
  const found = recordOf<Timed>(stretch.report, "stretch");
  return { span: dragged ?? (found && stretch.current ? spanOf(found) : undefined), stretch };
}
