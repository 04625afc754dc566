import re

from assistant.config import Config, ControlSettings, ReviewSettings, TableConfig, load_config
from tests.cli.typed import refusal, run


def test_the_file_loads_and_is_never_overwritten(tmp_path):
    run("init", tmp_path)
    path = tmp_path / "dealer-assistant.toml"
    controls = ControlSettings(supervised_opening=True, supervised_limits=True)
    assert load_config(path) == Config(data=tmp_path / "data", controls=controls, tables=[TableConfig()])
    assert path.stat().st_mode & 0o077 == 0
    assert "exists already" in refusal("init", path)


def test_every_setting_is_shown_and_works_when_switched_on(tmp_path):
    path = tmp_path / "house.toml"
    run("init", path)
    path.write_text(re.sub(r"(?m)^#(?=\S)", "", path.read_text()))
    config = load_config(path)
    assert config.model_fields_set == Config.model_fields.keys()
    assert config.controls.model_fields_set == ControlSettings.model_fields.keys()
    assert config.reviews.model_fields_set == ReviewSettings.model_fields.keys()
    assert config.tables[0].model_fields_set == TableConfig.model_fields.keys()
