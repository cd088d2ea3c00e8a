import random
import time
from importlib.util import find_spec

import pytest

from reader.errors import TranslationError
from reader.language.characters import describe_character
from reader.language.quantities import lost_quantities
from reader.language.sentences import install_model, installed_pairs
from reader.language.translator import Translator, language_of
from reader.page import numbers_in
from tests.rig.translation_server import LIMIT, translation_server

pytestmark = pytest.mark.usefixtures("home")


def test_chinese_works_out_of_the_box_longest_phrases_first_with_pinyin():
    result = Translator().translate("酸辣汤 18.5元\n綠茶", "zh", "en")
    assert (result.text, result.is_word_by_word) == ("hot and sour soup 18.5 yuan\ngreen tea", True)
    assert result.pinyin == "suān là tāng yuán lǜ chá"


def test_freedict_is_used_when_installed_and_knows_phrases_and_plurals():
    assert Translator().translate("Pommes de terre et fromage 250 g", "fr", "en").text == "potato and cheese 250 g"


def test_definitions():
    assert Translator().define("银行", "zh", "en") == ["银行, yín háng: bank"]
    assert "small flat compressed cake" in Translator().define("tablets", "en", "en")[0]


def test_a_missing_dictionary_is_named():
    with pytest.raises(TranslationError, match="dict-freedict-fin-eng"):
        Translator().translate("kiitos", "fi", "en")


@pytest.mark.parametrize(
    ("language", "pieces"), [("zh", "每日 次 毫克 。 ： 茶 𠀀 ％"), ("fr", "de la à mg , . : l' ﬁ İ")]
)
def test_word_by_word_keeps_every_number_in_fuzzed_text(language, pieces):
    chance, translator = random.Random(0), Translator()
    for _ in range(150):
        text = "".join(
            chance.choices([*pieces.split(), " 2.5 ", " 1,500 ", " 0.25", " 12:30 ", " ", "\n", "\0", "(", "\\"], k=8)
        )
        assert numbers_in(translator.translate(text, language, "en").text) == numbers_in(text), text


@pytest.mark.parametrize(
    ("original", "translation", "is_kept"),
    [
        ("Take 2.5 mg for $10", "Prenez 2,5 milligrammes pour 10 dollars", True),
        ("每次15毫克", "15 mg each time", True),
        ("2.5 mg", "25 mg", False),
        ("5 mg", "5 g", False),
        ("-18 °C", "18 °C", False),
        ("1,500 ml", "1.500 ml", False),
        ("take 5 mg and 10 ml", "nimm 10 mg und 5 ml", False),
        ("twice a day", "3 fois par jour", False),
        ("2 comprimés 3 fois par jour", "3 tablets 2 times a day", False),
        ("每日三次，每次两片", "2 tablets 3 times a day", True),
        ("4 heures", "4 days", False),
        ("5 mg/kg", "5 mg", False),
        ("3万", "3 thousand", False),
        ("deux", "three", False),
        ("deux", "2", True),
    ],
)
def test_a_changed_number_or_unit_is_noticed(original, translation, is_kept):
    assert (lost_quantities(original, "fr", translation, "en") is None) == is_kept


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("一百一十元", "110 yuan"),
        ("三百五", "350"),
        ("一千零五元", "1005 yuan"),
        ("两万三千元", "23000 yuan"),
        ("十五元五角", "15 yuan 5 jiao"),
        ("一至两片", "1 to 2 slice or tablet"),
        ("二点五毫克", "2.5 milligram"),
        ("二〇二七年", "2027 year"),
        ("1，500元", "1,500 yuan"),
        ("3.5万元", "35000 yuan"),
        ("三文鱼", "salmon"),
    ],
)
def test_chinese_numbers_become_figures(chinese, english):
    assert Translator().translate(chinese, "zh", "en").text == english


def test_the_language_is_told_by_script_then_by_words_then_by_the_users_choice():
    texts = "Exit 安全出口", "Veuillez fermer la porte avant de partir ce soir", "Sortie"
    assert [language_of(text, "de") for text in texts] == ["zh", "fr", "de"]


def test_a_server_gets_the_documented_request_within_its_limit():
    text = "The first sentence is here. A second one is a good deal longer than the limit allows."
    with translation_server() as server:
        result = Translator(f"{server.address}/", "secret").translate(text, "en", "de")
    assert (result.text, result.is_word_by_word) == (text.upper(), False)
    assert all(len(request.pop("q")) <= LIMIT for request in server.requests)
    assert server.requests[0] == {"source": "en", "target": "de", "format": "text", "api_key": "secret"}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((400, {"error": "zh is not supported"}), "refused: zh is not supported"),
        ((403, {"error": "Invalid API key"}), "refused the key"),
        ((429, {"error": "Slowdown"}), "too many requests"),
        ((502, "<html>Bad gateway"), "failed: 502"),
        ((200, "<html>Sign in to the Wi-Fi"), "No translation came back"),
        ((200, {"translatedText": ""}), "No translation came back"),
    ],
)
def test_a_servers_fault_is_told_and_the_dictionary_stands_in(answer, cause):
    with translation_server(lambda _: answer) as server:
        result = Translator(server.address).translate("绿茶", "zh", "en")
    assert (result.text, cause in result.notices[0]) == ("green tea", True)


def test_a_server_that_hangs_is_waited_for_only_once(monkeypatch):
    monkeypatch.setattr("reader.language.server.TIMEOUT", 0.2)
    with translation_server(lambda text: (time.sleep(0.4), (200, {"translatedText": text}))[1]) as server:
        translator = Translator(server.address)
        assert [translator.translate("绿茶", "zh", "en").text for _ in range(3)] == ["green tea"] * 3
        time.sleep(0.5)
    assert len(server.requests) == 1


def test_a_word_that_only_points_to_another_has_that_ones_meaning():
    assert Translator().translate("雪菜", "zh", "en").text.startswith("potherb mustard")


def test_a_server_that_changes_a_dose_is_caught():
    with translation_server(lambda _: (200, {"translatedText": "Take 50 mg"})) as server:
        assert "The original has: 15 mg." in Translator(server.address).translate("Prendre 15 mg", "fr", "en").doubt


def test_characters_that_sound_alike_are_told_apart():
    assert [describe_character(c) for c in "目由"] == ["目, as in 目标, mù, eye", "由, as in 自由, yóu, follow"]
    assert "3 4 0 0" in describe_character("㐀")


def test_a_model_that_cannot_be_installed_leaves_nothing_behind(home, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "model.bin").write_text("not a model")
    with pytest.raises(TranslationError):
        install_model(str(tmp_path / "model"), "zh", "en", print)
    assert list((home / "translation").iterdir()) == []
    assert Translator().translate("绿茶", "zh", "en").text == "green tea"


@pytest.mark.skipif(not (find_spec("ctranslate2") and find_spec("torch")), reason="needs the translate extra")
def test_a_real_model_is_fetched_converted_and_used():
    progress = []
    install_model("google-t5/t5-small", "en", "de", lambda *done: progress.append(done))
    result = Translator().translate("The house is small. Take 2.5 mg every day.", "en", "de")
    assert ("Haus" in result.text, "2,5 mg" in result.text, result.doubt) == (True, True, "")
    assert (progress[-1][0], installed_pairs()) == (progress[-1][1], ["en-de"])

    def cancel(*_):
        raise TranslationError("cancelled")

    with pytest.raises(TranslationError, match="cancelled"):
        install_model("google-t5/t5-small", "en", "de", cancel)
    assert installed_pairs() == ["en-de"]
