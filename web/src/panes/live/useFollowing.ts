// Keeps the page up with a trace that is still being recorded.

import { useEffect, useState } from "preact/hooks";
import { addressOf, request } from "../../data/server";
import { opening } from "../../data/trace";

const FOLLOWING_MS = 40;
const WATCHING_FOR_THE_END_MS = 1000;

/** Follows while `wanted`. False once the recording has ended, and its server with it. */
export function useFollowing(wanted: boolean): boolean {
  const [running, setRunning] = useState(true);

  useEffect(() => {
    let current = true;
    async function follow(): Promise<void> {
      const outcome = await request(addressOf("trace"));
      setRunning(!outcome.failure);
      if (!current || outcome.failure) {
        return;
      }
      if (wanted) {
        opening.value = outcome;
      }
      setTimeout(follow, wanted ? FOLLOWING_MS : WATCHING_FOR_THE_END_MS);
    }
    void follow();
    return () => {
      current = false;
    };
  }, [wanted]);

  return running;
}
