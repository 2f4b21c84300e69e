import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import web
from pi import words as catalogues
from tests.web.fakes import english

WEB = Path(web.__file__).parent


def test_every_word_that_a_page_names_is_in_the_catalogue():
    files = [*WEB.rglob("*.js"), *WEB.rglob("*.html"), *WEB.rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r"""(?:say\(|refuse\(\d+, )["']([\w-]+)["'][,)]""", source))
    assert len(named) > 100
    assert named - english().keys() == set()


def test_no_two_topics_claim_one_page_word():
    topics = Path(catalogues.__file__).parent.glob("en/*.toml")
    keys = Counter(key for file in topics for key in tomllib.loads(file.read_text("utf-8")).get("page", {}))
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("template", sorted(WEB.rglob("*.html")), ids=lambda file: file.name)
def test_a_template_has_no_words_of_its_own(template):
    bare = re.sub(
        r"{% block page %}[\w-]*|{%.*?%}|{{.*?}}|{#.*?#}",
        "",
        template.read_text(encoding="utf-8"),
        flags=re.S,
    )
    labels = re.findall(r'(?:aria-label|alt|title|placeholder)="([^"]*)"', bare)
    assert re.findall(r"[A-Za-z]{2,}", " ".join([re.sub(r"<[^>]*>", "", bare), *labels])) == []


def test_pages_and_refusals_are_in_the_familys_language(pi, monkeypatch):
    monkeypatch.setitem(catalogues.catalogue("de").page, "command-invalid", "Geht nicht: {cause}")
    client = pi.paired_client()
    client.post("/api/settings", json={"language": "de"})
    assert '<html lang="de">' in client.get("/play").text
    refused = client.post("/api/settings", json={"language": "tlh"})
    assert (refused.status_code, refused.json) == (400, {"error": "Geht nicht: language"})


@pytest.mark.parametrize(
    ("language", "wins", "pieces"),
    [
        ("en", ["0 wins", "1 win", "2 wins"], "One more piece comes after this."),
        ("fr", ["0 victoire", "1 victoire", "2 victoires"], "Encore un raton après celui-ci."),
    ],
)
def test_a_script_gives_a_number_its_languages_plural(pi, browse, language, wins, pieces):
    pi.paired_client().post("/api/settings", json={"language": language})
    page = browse(pi.app, "/")
    say_count = "async ([key, n]) => (await import('/static/page.js')).sayCount(key, n)"
    assert [page.evaluate(say_count, ["past-wins", n]) for n in range(3)] == wins
    assert page.evaluate(say_count, ["hideout-more", 1]) == pieces
