"""Wrap the Windows application in `dist` into its installer. `build.py` and `wine.sh` run this."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def find_nsis() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit("The installer is made with NSIS 3. Install it, and run this again.")


def make_installer(application: Path = ROOT / "dist" / "Nuhara") -> Path:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    output = application.with_name(f"Nuhara-{version}-setup.exe")
    values = {
        "VERSION": version,
        "APPLICATION": application,
        "KILOBYTES": sum(each.stat().st_size for each in application.rglob("*")) // 1024,
        "ICON": application / "_internal" / "nuhara.ico",
        "OUTPUT": output,
    }
    defined = [f"-D{name}={value}" for name, value in values.items()]
    subprocess.run([find_nsis(), "-V2", *defined, HERE / "windows" / "nuhara.nsi"], check=True)
    print(f"Wrote {output} ({output.stat().st_size / 1e6:.0f} MB).")
    return output


if __name__ == "__main__":
    make_installer()
