"""Each fuzz target on its seeds and on seeded damage to them. `./dev fuzz` searches further."""

import pytest

from support.seeds import CORPORA, write_seeds

COPIES = 100


@pytest.mark.parametrize("corpus", CORPORA, ids=lambda corpus: corpus.__name__)
def test_damaged_input_is_survived(strobo, corpus):
    seeds = write_seeds(corpus, strobo, strobo.directory / "seeds")
    result = strobo.execute(strobo.program(CORPORA[corpus]), COPIES, *seeds)
    assert result.stdout == f"{len(seeds) * (COPIES + 1)} runs\n"
