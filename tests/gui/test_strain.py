import pytest

from tests.gui.random_actions import RandomUser
from w2v_studio.errors import QueryError


@pytest.mark.parametrize("seed", [1, 2])
def test_random_actions_raise_nothing_and_end(with_text, model, tmp_path, monkeypatch, settle, seed):
    studio, unexpected = with_text.studio, []
    studio.jobs.failed.connect(lambda _, details: details and unexpected.append(details))
    user = RandomUser(with_text, tmp_path, model, seed, monkeypatch.setattr)
    for _ in range(300):
        user.act()
    studio.training.stop()
    settle()
    assert not unexpected, unexpected[0]
    assert studio.state.runs.all


def test_a_query_nested_ten_thousand_deep_is_refused(model):
    for query in ("(" * 10_000 + "fruit1" + ")" * 10_000, "(" * 10_000):
        with pytest.raises(QueryError, match="limit"):
            model.neighbours(query)
