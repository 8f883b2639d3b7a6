"""Takes cases through every mode, and keeps the score."""

import difflib
import itertools
import shlex
import signal
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from soak.case import MODES
from soak.ledger import Ledger

OUT_OF_TIME = 128 + signal.SIGKILL
EXCUSES = ("slow", "n/a")  # a plain run gave nothing to compare with
COLUMNS = ("same", "with GPU work", "changed", "masked", "flaky", "unsound", *EXCUSES)
ROW = "{:14}{:11}{:>6}{:>15}{:>9}{:>8}{:>7}{:>9}{:>6}{:>6}"


class Campaign:
    """Plain results stay in `folder`. So do verdicts, which only a resumed campaign takes up."""

    def __init__(self, rig, folder, resume):
        self.rig = rig
        self.plain = Ledger(folder / "plain.jsonl")
        self.verdicts = Ledger(folder / "verdicts.jsonl")
        self.scores = defaultdict(Counter)
        self.gaps = Counter()
        if not resume:
            self.verdicts.forget()

    def run(self, cases, count, jobs=1):
        """Until `count` cases of each suite have been compared. They are the first that can be."""
        suites = defaultdict(list)
        for case in cases:
            suites[case.suite].append(case)

        pool = ThreadPoolExecutor(jobs)
        try:
            for members in suites.values():
                self.run_suite(pool, iter(members), count)
        except KeyboardInterrupt:
            self.rig.interrupted.set()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def run_suite(self, pool, cases, wanted):
        while batch := list(itertools.islice(cases, wanted)):
            for case, judgements in zip(batch, pool.map(self.compare, batch)):
                for mode, judged in zip(MODES, judgements):
                    self.count(case.suite, mode, judged)
                wanted -= judgements[0]["verdict"] not in EXCUSES

    def count(self, suite, mode, judged):
        self.scores[suite, mode][judged["verdict"]] += 1
        self.scores[suite, mode]["with GPU work"] += judged.get("events", 0) > 0
        self.gaps.update(judged.get("gaps", []))

    def compare(self, case):
        """A judgement for each mode."""
        if case.key not in self.plain:
            self.plain.add(case.key, self.rig.run(case).result)
        plain = self.plain[case.key]

        excuse = "slow" if plain["status"] == OUT_OF_TIME else None if plain["lines"] else "n/a"
        return [{"verdict": excuse} if excuse else self.judge(case, mode, plain) for mode in MODES]

    def judge(self, case, mode, plain):
        key = f"{case.key} {mode}"
        if key not in self.verdicts or self.verdicts[key]["verdict"] == "changed":
            self.verdicts.add(key, self.rig.judge(case, mode, plain))
            if self.verdicts[key]["verdict"] == "changed":
                print(describe_change(case, mode, plain, self.verdicts[key]), flush=True)
        return self.verdicts[key]

    @property
    def changed(self):
        return sum(score["changed"] for score in self.scores.values())

    def table(self):
        rows = [("suite", "mode", *COLUMNS)]
        for (suite, mode), score in sorted(self.scores.items()):
            rows.append((suite, mode, *(score[column] for column in COLUMNS)))
        lines = [ROW.format(*row) for row in rows]

        # A capture that switched itself off changes no result either.
        if self.gaps:
            lines += ["", "  runs  what their traces lack"]
        return "\n".join(lines + [f"{runs:6}  {gap}" for gap, runs in self.gaps.most_common()])


def describe_change(case, mode, plain, recorded):
    before, after = ([f"status {run['status']}", *run["lines"]] for run in (plain, recorded))
    differences = [line for line in difflib.ndiff(before, after) if line[0] in "+-"]
    variables = [f"{name}={value}" for name, value in case.env.items()]
    command = [*variables, "strobo", "record", *case.options(mode), "--", *map(str, case.command)]
    return "\n    ".join([f"CHANGED {case.key}, {mode}", shlex.join(command), *differences[:12]])
