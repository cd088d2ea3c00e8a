import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

from reader.capture.sources import Fault, open_source
from tests.rig.pictures import sign, write_video


class Phone(BaseHTTPRequestHandler):
    """Serves a short MJPEG stream, as webcam apps do."""

    def do_GET(self):
        jpeg = cv2.imencode(".jpg", sign("Hello", size=(320, 240)))[1].tobytes()
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)
        self.wfile.write(part * 40)


def test_a_phones_stream_is_a_camera_and_its_end_is_reported():
    with ThreadingHTTPServer(("127.0.0.1", 0), Phone) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        frames = open_source(f"http://127.0.0.1:{server.server_port}/video").frames(threading.Event())
        assert next(frames).shape == (240, 320, 3)
        server.shutdown()
    assert next(frame for frame in frames if isinstance(frame, Fault)) == Fault("camera.no_stream")


def test_a_video_drops_the_frames_that_a_slow_reader_misses(tmp_path):
    clip = write_video(tmp_path / "clip.mp4", (np.full((48, 64, 3), 8 * n, np.uint8) for n in range(30)))
    seen = []
    for frame in open_source(str(clip)).frames(threading.Event()):
        seen.append(frame.mean())
        time.sleep(0.25)
    assert 2 <= len(seen) <= 7
    assert seen == sorted(seen)
