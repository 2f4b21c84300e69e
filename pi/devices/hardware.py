"""All of a Pi's devices, opened as the configuration asks."""

from collections.abc import Callable
from contextlib import ExitStack

from pi.audio.speaker import SpeakerError
from pi.devices import system
from pi.devices.camera import open_camera
from pi.devices.config import AUTO, NONE, Config
from pi.devices.frame import Camera, CameraError
from pi.devices.hotspot import Hotspot, stored_password
from pi.devices.sound import KitSpeaker
from pi.devices.watchdog import WatchedCamera
from pi.devices.wiring import Wiring


class Hardware:
    """Everything is closed with `running`. A device that is absent is waited for, unless it is `required`.

    `model` is None off a Pi, and then there is neither `wiring` nor a `hotspot`.
    """

    def __init__(
        self,
        running: ExitStack,
        config: Config,
        *,
        camera_required: bool = False,
        speaker_required: bool = False,
    ) -> None:
        self.config, self.model = config, system.pi_model()
        self.camera: Camera | None = None
        self.speaker: KitSpeaker | None = None
        self.wiring: Wiring | None = None
        self.hotspot: Hotspot | None = None
        self._running = running
        self._no_pictures: str | None = None
        self._no_sound: str | None = None
        if config.camera.name != NONE:
            self._open_camera(camera_required)
        if config.speaker.card != NONE:
            self._open_speaker(speaker_required)

    def connect_pins(self, on_button: Callable[[bool], None], on_window: Callable[[bool], None]) -> None:
        if self.model:
            self.wiring = self._running.enter_context(Wiring(self.config, on_button, on_window))

    def tend_hotspot(self) -> None:
        if self.model and self.config.network.hotspot and (password := stored_password()):
            self.hotspot = self._running.enter_context(Hotspot(password))

    @property
    def camera_problem(self) -> str | None:
        return self.camera.problem if isinstance(self.camera, WatchedCamera) else self._no_pictures

    @property
    def speaker_problem(self) -> str | None:
        return self.speaker.problem if self.speaker else self._no_sound

    def _open_camera(self, required: bool) -> None:
        try:
            self.camera = self._running.enter_context(open_camera(self.config.camera, required=required))
        except CameraError as error:  # a misspelt name is taken for a video file's
            if required:
                raise
            self._no_pictures = str(error)

    def _open_speaker(self, required: bool) -> None:
        wanted = self.config.speaker
        card = None if wanted.card == AUTO else wanted.card
        try:
            speaker = KitSpeaker(card, wanted.extra_latency_ms / 1000, required=required)
            self.speaker = self._running.enter_context(speaker)
        except SpeakerError as error:
            if required:
                raise
            self._no_sound = str(error)
