"""Default values of keys under HKEY_CURRENT_USER, through which browsers on Windows find a manifest."""

import importlib
from typing import Any


def read(key: str) -> str | None:
    winreg = _winreg()
    try:
        return str(winreg.QueryValue(winreg.HKEY_CURRENT_USER, key))
    except FileNotFoundError:
        return None


def write(key: str, value: str) -> None:
    winreg = _winreg()
    winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)


def delete(key: str) -> None:
    winreg = _winreg()
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


def _winreg() -> Any:
    """Imported on use, since only Windows has it."""
    return importlib.import_module("winreg")
