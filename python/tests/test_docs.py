import re

from support import REPOSITORY


def test_the_guide_runs_as_it_is_written(capsys):
    guide = (REPOSITORY / "docs/guide/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    exec("".join(block for block in blocks if "sb3_contrib" not in block), {})  # noqa: S102
    assert r"\begin{tabular}" in capsys.readouterr().out
