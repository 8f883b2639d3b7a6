// The window: the top bar, the list of panes, the open pane and the selection's details.

import "./shell.css";
import { Fragment, type VNode } from "preact";
import { useEffect } from "preact/hooks";
import { opening, traceFacts } from "../data/trace";
import { isBusy } from "../data/useView";
import { Details } from "../parts/details/Details";
import { Link } from "../parts/layout/controls";
import { Failed } from "../parts/layout/Pane";
import { KeyHelp, useKeys } from "./keys";
import { openPane, paneGroups } from "./panes";
import { TopBar } from "./TopBar";

function Navigation(): VNode {
  return (
    <nav aria-label="Panes">
      {Object.entries(paneGroups()).map(([group, panes]) => (
        <Fragment key={group}>
          <h2>{group}</h2>
          {panes.map((pane) => (
            <Link key={pane.key} to={{ pane: pane.key }} current={pane === openPane()}>
              {pane.title}
            </Link>
          ))}
        </Fragment>
      ))}
    </nav>
  );
}

function Workspace(): VNode {
  const { title, Content } = openPane();
  const trace = traceFacts();
  useKeys();
  useEffect(() => {
    document.title = `${title} · ${trace?.name} · Strobo`;
  }, [title]);

  return (
    <>
      <TopBar />
      {trace?.damage && <p class="damage">Warning: {trace.damage}</p>}
      <div class="workspace">
        <Navigation />
        <Content />
        <Details />
      </div>
      <KeyHelp />
    </>
  );
}

// Made once, so that a change of `isBusy` draws nothing again but the attribute.
const workspace = <Workspace />;

export function Shell(): VNode {
  const outcome = opening.value;
  return (
    <div class="shell" aria-busy={!outcome || isBusy.value}>
      {outcome?.failure && <Failed failure={outcome.failure} />}
      {outcome?.report && workspace}
    </div>
  );
}
