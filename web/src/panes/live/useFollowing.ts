// Keeps the page up with a trace that is still being recorded.

import { useEffect, useState } from "preact/hooks";
import { addressOf, request } from "../../data/server";
import { opening } from "../../data/trace";

const PAUSE_MS = 40;

/** Follows while `wanted`. False once the recording has ended, and its server with it. */
export function useFollowing(wanted: boolean): boolean {
  const [running, setRunning] = useState(true);

  useEffect(() => {
    let following = wanted;
    async function follow(): Promise<void> {
      const outcome = await request(addressOf("trace"));
      setRunning(!outcome.failure);
      if (following && !outcome.failure) {
        opening.value = outcome;
        setTimeout(follow, PAUSE_MS);
      }
    }
    void follow();
    return () => {
      following = false;
    };
  }, [wanted]);

  return running;
}
