import re
import tomllib
from pathlib import Path

from streamhmm.care import AlertKind
from streamhmm.config import Config
from streamhmm.config.alerts import AlertsConfig, LimitsConfig

PAGE = (Path(__file__).parents[2] / "docs" / "alerts.md").read_text()


def test_the_examples_load_and_show_every_key_and_kind():
    examples = [tomllib.loads(text) for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)]
    assert all(Config.model_validate(example).alerts.enabled for example in examples)
    assert {key for example in examples for key in example["alerts"]} == set(AlertsConfig.model_fields)
    assert set(examples[-1]["alerts"]["limits"]) == set(LimitsConfig.model_fields)
    assert all(f"| `{kind}` |" in PAGE for kind in AlertKind)
