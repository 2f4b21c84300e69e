"""A stand-in for picamera2. Its signatures and faults follow the source of version 0.3.36."""

import time
from typing import ClassVar

import numpy as np

RED, GREEN, BLUE = 200, 100, 60  # the colour of the scene
CHANNELS = {"RGB888": "BGR", "BGR888": "RGB", "XBGR8888": "RGBX"}
AWB_SPEED = 0.05
EXPOSURE_MICROSECONDS = 20_000
RIBBON_ID = "/base/axi/pcie@120000/rp1/i2c@80000/sensor@1a"
USB_ID = "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"


class CompletedRequest:
    def __init__(self, camera):
        self.camera = camera
        self.gains = camera.gains
        self.timestamp = time.monotonic_ns()

    def make_array(self, name):
        stream = self.camera.config[name]
        (red, blue), (lamp_red, lamp_blue) = self.gains, self.camera.lamp
        seen = {"R": RED * lamp_red * red, "G": GREEN, "B": BLUE * lamp_blue * blue, "X": 255}
        colour = [min(255, round(seen[channel])) for channel in CHANNELS[stream["format"]]]
        return np.broadcast_to(np.array(colour, np.uint8), (*stream["size"][::-1], len(colour)))

    def get_metadata(self):
        colour = {} if self.camera.mono else {"ColourGains": self.gains}
        return {"SensorTimestamp": self.timestamp, "ExposureTime": EXPOSURE_MICROSECONDS, **colour}

    def release(self):
        self.camera.buffers_out -= 1


class Picamera2:
    """Tests subclass it, to set what is attached and to collect the instances."""

    attached: ClassVar = [{"Model": "imx708", "Id": RIBBON_ID, "Num": 0}]
    instances: ClassVar = []
    busy = mono = False

    @classmethod
    def global_camera_info(cls):
        return cls.attached

    def __init__(self, camera_num=0, verbose_console=None, tuning=None, allocator=None):
        model = self.global_camera_info()[camera_num]["Model"]
        if self.busy or any(camera.is_open for camera in self.instances):
            raise RuntimeError("Camera __init__ sequence did not complete.") from RuntimeError("Device busy")
        self.camera_properties = {"Model": model}
        self.sensor_resolution = (1456, 1088)
        names = ["FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"]
        names += [] if self.mono else ["AwbEnable", "ColourGains"]
        self.lamp, self.gains, self.balancing = (1.0, 1.0), (1.0, 1.0), not self.mono
        self.camera_controls = dict.fromkeys(names + ["AfMode", "LensPosition"] * model.startswith("imx708"))
        self.is_open, self.started, self.ribbon_loose, self.job_queued = True, False, False, False
        self.buffers_out = 0
        self.instances.append(self)

    def create_video_configuration(
        self, main={}, lores=None, raw={}, transform=None, colour_space=None, buffer_count=6,  # noqa: B006
        controls={}, display="main", encode="main", queue=True, sensor={}, use_case="video",  # noqa: B006
    ):  # fmt: skip
        main = {"format": "XBGR8888", "size": (1280, 720)} | main
        return {"main": main, "buffer_count": buffer_count, "controls": controls, "sensor": sensor}

    def configure(self, camera_config=None):
        self.set_controls(camera_config["controls"])
        self.config = camera_config

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.balancing = controls.get("AwbEnable", self.balancing) and "ColourGains" not in controls
        self.gains = controls.get("ColourGains", self.gains)

    def start(self, config=None, show_preview=False):
        self.started = True

    def capture_request(self, wait=None, signal_function=None, flush=None):
        assert self.started
        assert isinstance(wait, float), "this could wait for ever"
        if self.ribbon_loose or self.buffers_out >= self.config["buffer_count"]:
            self.job_queued = True
            raise TimeoutError
        time.sleep(0.002)
        if self.balancing:
            pairs = zip(self.gains, self.lamp, strict=True)
            self.gains = tuple(gain + AWB_SPEED * (1 / lamp - gain) for gain, lamp in pairs)
        self.buffers_out += 1
        self.last_request = CompletedRequest(self)
        return self.last_request

    def cancel_all_and_flush(self):
        self.job_queued = False

    def close(self):
        assert not self.job_queued, "this would wait for ever"
        self.is_open = False
