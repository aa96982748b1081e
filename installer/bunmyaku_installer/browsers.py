"""Where each browser looks for a native host's manifest, on each system."""

import os
import shutil
import sys
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Self

HOST_NAME = "org.bunmyaku.host"


class Family(Enum):
    CHROMIUM = "chromium"
    FIREFOX = "firefox"


@dataclass(frozen=True)
class System:
    """The user's account, as data, so that every system's paths can be worked out on any other."""

    platform: str
    home: Path
    settings: Path
    """The folder in which browsers keep their profiles."""

    @classmethod
    def current(cls) -> Self:
        home = Path.home()
        settings = {
            "win32": home / "AppData",
            "darwin": home / "Library" / "Application Support",
        }.get(sys.platform, Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config"))
        return cls(sys.platform, home, settings)


@dataclass(frozen=True)
class Browser:
    name: str
    linux: str
    """The profile folder, under the system's settings folder; so are `macos` and `windows`."""
    macos: str
    windows: str
    registry: str
    """The key under HKEY_CURRENT_USER\\Software."""
    programs: tuple[str, ...]
    flatpak: str
    family: Family = Family.CHROMIUM

    def is_installed(self, system: System) -> bool:
        """A browser is found by its profile or, on Linux, by its program if it was never started."""
        profile = {"win32": self.windows, "darwin": self.macos}.get(system.platform, self.linux)
        return (
            (system.settings / profile).is_dir()
            or any(map(shutil.which, self.programs))
            or (self.family is Family.FIREFOX and (system.home / ".mozilla" / "firefox").is_dir())
        )

    def sandboxes(self, system: System) -> list[str]:
        """The kinds of confined copy that the user has run."""
        folders = {"Snap": Path("snap", self.name.lower()), "Flatpak": Path(".var", "app", self.flatpak)}
        return [kind for kind, folder in folders.items() if (system.home / folder).is_dir()]

    def manifest_folders(self, system: System) -> list[Path]:
        """Where the browser reads manifests on Linux and macOS."""
        if system.platform != "darwin":
            if self.family is Family.FIREFOX:
                return [system.home / ".mozilla" / "native-messaging-hosts"]
            return [system.settings / self.linux / "NativeMessagingHosts"]
        # On macOS, Brave reads Chrome's folder, and Firefox reads one beside its profile.
        owners = {"Brave": ["Google/Chrome", self.macos], "Firefox": ["Mozilla"]}.get(self.name, [self.macos])
        return [system.settings / owner / "NativeMessagingHosts" for owner in owners]

    def registry_key(self) -> str:
        """The key whose default value names the manifest on Windows."""
        return rf"Software\{self.registry}\NativeMessagingHosts\{HOST_NAME}"


BROWSERS = (
    Browser(
        "Chrome",
        linux="google-chrome",
        macos="Google/Chrome",
        windows="Local/Google/Chrome",
        registry=r"Google\Chrome",
        programs=("google-chrome", "google-chrome-stable"),
        flatpak="com.google.Chrome",
    ),
    Browser(
        "Chromium",
        linux="chromium",
        macos="Chromium",
        windows="Local/Chromium",
        registry="Chromium",
        programs=("chromium", "chromium-browser"),
        flatpak="org.chromium.Chromium",
    ),
    Browser(
        "Edge",
        linux="microsoft-edge",
        macos="Microsoft Edge",
        windows="Local/Microsoft/Edge",
        registry=r"Microsoft\Edge",
        programs=("microsoft-edge",),
        flatpak="com.microsoft.Edge",
    ),
    Browser(
        "Brave",
        linux="BraveSoftware/Brave-Browser",
        macos="BraveSoftware/Brave-Browser",
        windows="Local/BraveSoftware/Brave-Browser",
        registry=r"Google\Chrome",
        programs=("brave-browser", "brave"),
        flatpak="com.brave.Browser",
    ),
    Browser(
        "Vivaldi",
        linux="vivaldi",
        macos="Vivaldi",
        windows="Local/Vivaldi",
        registry=r"Google\Chrome",
        programs=("vivaldi", "vivaldi-stable"),
        flatpak="com.vivaldi.Vivaldi",
    ),
    Browser(
        "Firefox",
        linux="mozilla/firefox",
        macos="Firefox",
        windows="Roaming/Mozilla/Firefox",
        registry="Mozilla",
        programs=("firefox", "firefox-esr"),
        flatpak="org.mozilla.firefox",
        family=Family.FIREFOX,
    ),
)
