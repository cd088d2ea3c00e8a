from reader.geometry import Region, box
from tests.rig.pictures import lettered


def test_a_strip_of_large_print_is_read_whole_though_the_cascade_saw_only_a_part(auto):
    strip = lettered([("Platform", 130, 55, 44), ("Departures", 940, 55, 44)], (1100, 110))
    assert auto.read_text(strip, [Region(box((130, 55), 190, 44), 20.0)]).text.split() == ["Platform", "Departures"]
