"""PyInstaller's recipe for Linux, Windows and macOS. `build.py` runs it."""

import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
from desktop import draw_icon, document_types
from licences import gather_licences

HERE, WORK = Path(SPECPATH), Path(workpath)
PACKAGE = HERE.parent / "src" / "nuhara"

# Libraries import these only for notebooks, other toolkits or their own tests.
UNUSED = ["IPython", "jedi", "readline", "tkinter", "PySide6.QtTest", "pyqtgraph.opengl"]
# ArviZ and nutpie import these only to keep draws in files, and Nuhara keeps them in memory.
UNUSED += ["h5netcdf", "h5py", "numcodecs", "obstore", "zarr"]
UNUSED_FILES = [
    r"arrow.*flight|^pyarrow.(include|src|tests)\b|^pyarrow.*\.(lib|pxd|pxi|pyx)$",
    # Qt's software OpenGL and its translations, and Pillow's largest format: Qt reads the pictures.
    r"opengl32sw|^PySide6.(Qt.)?translations|^PIL._avif",
    # Start-up code that would cost every command and child process time.
    r"^pyi_rth_(mplconfig|pyqtgraph_multiprocess|setuptools)",
]
OFTEN_MISSING = [
    *("libbz2*", "libcrypto*", "libffi*", "libgomp*", "liblzma*", "libpython*", "libsqlite3*"),
    *("libssl*", "libxcb-*", "libxkbcommon*"),
]
# These read their own source and templates as they run, and import their parts by name.
SAMPLING = ["arviz", "nutpie", "pymc", "pytensor"]

analysis = Analysis(
    [str(HERE / "start.py")],
    hiddenimports=[
        # Commands, features, formats, panels and tables are found by name.
        *collect_submodules("nuhara"),
        *collect_submodules("pytensor.link.numba"),
        # nutpie's compiled part imports it, where PyInstaller cannot see.
        "arro3.core",
    ],
    datas=[
        *collect_data_files("nuhara", excludes=["**/__pycache__"]),
        (str(HERE.parent / "docs"), "nuhara/resources/manual"),
        # Alembic lists and loads revisions as files.
        *collect_data_files("nuhara", include_py_files=True, subdir="corpus/store/migrations"),
        *collect_data_files("usfmtc"),
        *(each for name in SAMPLING for each in collect_data_files(name)),
        *(each for name in ["nuhara", *SAMPLING] for each in copy_metadata(name)),
    ],
    excludes=UNUSED,
    module_collection_mode=dict.fromkeys(SAMPLING, "pyz+py"),
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
)
if sys.platform == "linux":
    # A desktop's own C++ runtime, GTK and fontconfig suit its drivers, themes and fonts.
    analysis.exclude_system_libraries(OFTEN_MISSING)
    # Here Qt finds its plugins by itself, so commands need not load it.
    UNUSED_FILES.append("^pyi_rth_pyside6")
for files in (analysis.binaries, analysis.datas, analysis.scripts):
    files[:] = [each for each in files if not re.search("|".join(UNUSED_FILES), each[0])]
modules = PYZ(analysis.pure)
icon = str(draw_icon(WORK / ("nuhara.ico" if sys.platform == "win32" else "nuhara.png")))


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        exclude_binaries=True,
        upx=False,
    )


programs = [program("nuhara", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program has a console or has none, so shortcuts get a second one.
    programs.append(program("nuharaw", console=False))
    analysis.datas.append(("nuhara.ico", icon, "DATA"))  # for the installer

licences = gather_licences(WORK / "licences", [source for _, source, _ in analysis.binaries])
contents = (analysis.binaries, analysis.datas, Tree(licences, "licences"))
folder = COLLECT(*programs, *contents, name="Nuhara", upx=False)

if sys.platform == "linux":
    shutil.copytree(HERE / "linux", folder.name, dirs_exist_ok=True)
    shutil.copy(PACKAGE / "resources" / "icons" / "nuhara.svg", folder.name)
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Nuhara.app",
        icon=icon,
        bundle_identifier="org.nuhara.Nuhara",
        version=version("nuhara"),
        info_plist={"NSHighResolutionCapable": True, "CFBundleDocumentTypes": document_types()},
    )
