import tomllib
from pathlib import Path

import pytest

from pi.devices import config
from pi.devices.config import Config, load_config
from pi.storage.files import StorageError
from pi.words import catalogue, translated

TEMPLATE = Path(config.__file__).with_name("kit.toml")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "kit.toml").write_bytes(text.encode(encoding))
        return load_config(tmp_path / "kit.toml")

    return read


def test_the_commented_file_lists_every_key_at_its_usual_value():
    assert tomllib.loads(TEMPLATE.read_text()) == Config().model_dump()
    assert load_config(TEMPLATE) == Config()


def test_the_installers_file_is_read_if_it_is_there(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "FOLDER", tmp_path)
    assert load_config() == Config()
    (tmp_path / "kit.toml").write_text("format = 1\n[button]\npin = 5")
    assert load_config().button.pin == 5
    with pytest.raises(StorageError, match=r"other\.toml: no such file"):
        load_config(tmp_path / "other.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_read(read, encoding):
    found = read(
        'format = 1\r\n# Zoë\r\n[lights]\r\nclosed = "None"\r\n[camera]\r\nfocus_cm\xa0= 70', encoding
    )
    assert (found.lights.pins, found.camera.focus_cm) == ({"freeze": 23, "trouble": 24}, 70)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[camera]\nmains_herz = 60", "there is no key camera.mains_herz; did you mean camera.mains_hertz?"),
        ("[swich]\npin = 5", "there is no key swich; did you mean [switch]?"),
        ("[speaker]\nport = 8001", "there is no key speaker.port; did you mean network.port?"),
        ("[switch]\ngpio_pin = 5", "did you mean switch.pin?"),
        ("Hotspot = false", "did you mean network.hotspot?"),
        ("button = 5", "write [button] on a line of its own"),
        ("[camera]\nmains_hertz = 55", "camera.mains_hertz must be 50 or 60, not 55"),
        ("[camera]\nfocus_cm = 0.8", "camera.focus_cm must be a number from 10 to 300"),
        ("[speaker]\nextra_latency_ms = nan", "speaker.extra_latency_ms must be a number"),
        ("[button]\npin = true", "button.pin must be a GPIO number from 2 to 27, not true"),
        ("[switch]\npin = 40", 'switch.pin must be a GPIO number from 2 to 27, or "none", not 40'),
        ('[switch]\ninverted = "no"', 'switch.inverted must be true or false, without quotes, not "no"'),
        ("[button]\npin = 23", "button.pin and lights.freeze are both GPIO 23"),
        ("[camera]\nname = auto", "line 3"),
        pytest.param("a = " + "[" * 1000 + "]" * 1000, "nested too deeply", id="deep"),
        pytest.param("a = " + "[\n" * 1000 + "]\n" * 1000, "nested too deeply", id="deep, on many lines"),
        pytest.param("a." * 20_000 + "b = 1", "longer than 300 characters", id="dotted"),
        pytest.param("# more\n" * 10_000, "at most 64 KB", id="large"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(read, tmp_path, text, message):
    with pytest.raises(StorageError) as caught:
        read(f"format = 1\n{text}")
    assert str(caught.value).startswith(str(tmp_path / "kit.toml"))
    assert message in str(caught.value)
    assert config.salvage_config(tmp_path / "kit.toml").mistake == str(caught.value)


@pytest.mark.parametrize(
    ("text", "german"),
    [
        ("[button]\npin = 1", "button.pin muss eine GPIO-Nummer von 2 bis 27 sein, nicht 1"),
        ("[button]\npin = 23", "gib jedem einen eigenen Pin"),
        ("[swich]", "meinst du [switch]?"),
    ],
)
def test_a_mistake_can_be_told_in_the_familys_language(tmp_path, text, german):
    (tmp_path / "kit.toml").write_text(f"format = 1\n{text}")
    assert translated(config.salvage_config(tmp_path / "kit.toml").mistake, catalogue("de").page).endswith(
        german
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must be: format = 1"),
        ('format = "1"', "format must be 1"),
        ("fromat = 1", "did you mean format"),
        ("format = 2\nnew = 1", "version 2"),
    ],
)
def test_the_version_is_checked_first(read, text, message):
    with pytest.raises(StorageError, match=message):
        read(text)


def test_only_flags_that_were_given_override_the_file(read):
    camera = read("format = 1\n[camera]\nname = 2\nmains_hertz = 60").overridden(
        "camera", name="pi", mains_hertz=None
    )
    assert (camera.camera.name, camera.camera.mains_hertz) == ("pi", 60)


@pytest.mark.parametrize(
    ("text", "hertz", "button", "switch"),
    [
        ("[camera]\nmains_hertz = 60\nfocus = 70\n[button]\npin = 22", 60, 22, 27),
        ("[camera]\nname = auto\nmains_hertz = 60\n[button]\npin = 27\n[switch]\npin = 17", 60, 27, 17),
        ("[camera]\nmains_hertz = 55\n[button]\n[switch\npin = 5", 50, 17, 27),
        ("[button]\npin = 27", 50, 27, "none"),
    ],
)
def test_the_sound_lines_of_the_installers_file_hold_and_no_pin_is_driven(
    tmp_path, monkeypatch, text, hertz, button, switch
):
    monkeypatch.setattr(config, "FOLDER", tmp_path)
    (tmp_path / "kit.toml").write_text(f"format = 1\n{text}")
    found = load_config().overridden("network", port=9000)
    assert (found.camera.mains_hertz, found.button.pin, found.switch.pin) == (hertz, button, switch)
    assert found.lights.pins == {}
    assert "kit.toml: " in found.mistake
