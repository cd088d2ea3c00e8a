"""`scene-reader detect`."""

from argparse import Namespace

from reader.detect.detector import Detector
from reader.documents.files import FilePage
from reader.geometry import Region, height_of, width_of
from reader.speech.wording import phrase
from ui.cli.batch import corners, for_each_page, print_json


def run(arguments: Namespace) -> int:
    detector = Detector()

    def show(regions: list[Region], _: FilePage, file: str) -> None:
        if arguments.json:
            found = [{"quad": corners(region.quad), "score": round(region.score, 2)} for region in regions]
            print_json({"source": file, "regions": found})
            return
        print(phrase("detect.count", name=file, count=len(regions)))
        for region in regions:
            (x, y), quad = region.quad.mean(axis=0), region.quad
            print(phrase("detect.region", x=x, y=y, width=width_of(quad), height=height_of(quad), score=region.score))

    return for_each_page(arguments.files, lambda page: detector.detect_any_way(page.picture(colour=False)), show)
