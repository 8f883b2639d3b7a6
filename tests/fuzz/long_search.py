"""For `./dev fuzz`: libFuzzer on each target. Corpora and findings stay in build-fuzz."""

import os
import re

import pytest

from support.harness import ROOT
from support.seeds import CORPORA, write_seeds

BUILD = ROOT / "build-fuzz"
SECONDS = int(os.environ.get("FUZZ_SECONDS", 600))
LIMITS = ("-rss_limit_mb=2048", "-timeout=30", "-max_len=65536", f"-max_total_time={SECONDS}")


@pytest.mark.parametrize("corpus", CORPORA, ids=lambda corpus: corpus.__name__)
def test_no_input_is_found_that_breaks_it(plain_strobo, corpus, capsys):
    name = corpus.__name__
    directory = BUILD / "corpus" / name
    write_seeds(corpus, plain_strobo, directory)

    fuzzer = (BUILD / "test-bin" / CORPORA[corpus], *LIMITS, f"-artifact_prefix={BUILD}/{name}-")
    result = plain_strobo.execute(*fuzzer, directory, status=None, timeout=2 * SECONDS + 600)
    assert result.returncode == 0, result.stderr[-6000:]
    with capsys.disabled():
        print(f"\n{name}:", re.findall(r"#\d+\s+DONE\s+cov: \d+", result.stderr)[-1])
