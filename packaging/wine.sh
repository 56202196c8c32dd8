#!/usr/bin/env bash
# Windows Python with the pinned Windows wheels, under Wine 8 on Debian 12.
#
#     packaging/wine.sh python ARGUMENTS   runs this checkout as it is: -m nuhara, -m pytest
#     packaging/wine.sh build              makes the Windows installer, in dist
#     packaging/wine.sh prefix FOLDER      makes a new Windows with no Python, for prove.py
#
# It needs micromamba, and Debian's wine, wine64, binutils, fonts-dejavu-core and (to build) nsis.
# All else is installed at the first run, into NUHARA_WINE: about 2.5 GB.
set -euo pipefail
source=$(realpath "$(dirname "$0")/..")
home=$(realpath -m "${NUHARA_WINE:-${XDG_CACHE_HOME:-$HOME/.cache}/nuhara-wine}")
export WINEPREFIX=$home/prefix WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8

require() {
  for program; do
    command -v "$program" >/dev/null && continue
    echo "$0 needs $program. Install it, and run this again." >&2
    exit 1
  done
}

# FOLDER PACKAGES. A folder that is there is whole, because it gets its name last.
fetch() {
  [ -d "$home/$1" ] && return
  rm -rf "$home/$1.new"
  MAMBA_ROOT_PREFIX=$home/mamba micromamba create -qy --platform win-64 -p "$home/$1.new" \
    -c conda-forge "${@:2}" >&2
  rm -rf "$home/$1.new/lib" # pip and its kin, laid out for Linux, which would clash with Lib
  mv "$home/$1.new" "$home/$1"
}

# EXTRA. Each of the project's extras has a Python of its own, so that no test tool is shipped.
install_python() {
  local python=$home/$1 wanted
  wanted=$(cat "$source"/{pyproject.toml,constraints.txt,packaging/wine.sh} - <<<"$source" | sha256sum)
  [ "$(cat "$python/installed" 2>/dev/null)" = "$wanted" ] && return
  fetch "$1" python=3.12
  # Wine 8 lacks what these two call: propsys.VariantToString, and CopyFile2.
  rm -f "$python/DLLs/_wmi.pyd"
  echo 'import _winapi; del _winapi.CopyFile2' >"$python/Lib/sitecustomize.py"
  # For licences.py: those of Python and of the libraries that come with it.
  sed -n 's/^ *"extracted_package_dir": "\(.*\)",$/\1/p' "$python"/conda-meta/*.json |
    while read -r package; do
      (cd "$package/.." && find "${package##*/}/info" -path '*/licenses/*' -type f \
        ! -name '*.RTF' ! -name '*.DOCX' -exec tail -vn+1 {} +)
    done | cat "$python/LICENSE_PYTHON.txt" - >"$python/LICENSE.txt"
  # uv, because pip judges a wheel's conditions by the system that it runs on.
  [ -x "$home/tools/bin/pip" ] || python3 -m venv "$home/tools"
  "$home/tools/bin/pip" install -q -c "$source/constraints.txt" uv
  "$home/tools/bin/uv" pip install -q --system-certs --cache-dir "$home/uvcache" --exact \
    --python "$home/tools/bin/python" --target "$python/Lib/site-packages" \
    --python-version 3.12 --python-platform x86_64-pc-windows-msvc \
    -c "$source/constraints.txt" -e "${source}[$1]"
  echo "$wanted" >"$python/installed"
}

# NAME. Its exports are on standard input.
make_dll() {
  { echo "LIBRARY $1.dll"; echo EXPORTS; cat; } >"$1.def"
  rm -f "$1.dll"
  ld -m i386pep --shared -e 0 -o "$1.dll" zero.obj "$1.def"
}

# PYTHON. Adds what Windows has and Wine 8 lacks, wholly or in part.
make_prefix() (
  [ -e "$WINEPREFIX/complete" ] && return
  fetch icu icu=78 --no-deps
  export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=d DISPLAY=
  wineboot -i </dev/null &>/dev/null
  wine winecfg -v win10 </dev/null &>/dev/null
  cd "$WINEPREFIX/drive_c/windows/system32"
  # With a debugger, a crash would wait for ever. C++ libraries must come with the program.
  cat >overrides.reg <<END
REGEDIT4
[HKEY_CURRENT_USER\\Software\\Wine\\DllOverrides]
$(printf '"%s"=""\n' mscoree mshtml winemenubuilder.exe winedbg.exe)
$(printf '"%s"="native,builtin"\n' ucrtbase mscms)
$(printf '"%s"="native"\n' concrt140 msvcp140{,_1,_2} vcomp140 vcruntime140{,_1})
[HKEY_CURRENT_USER\\Software\\Wine\\Fonts\\Replacements]
$(printf '"%s"="DejaVu Sans"\n' "MS Shell Dlg" Tahoma "Segoe UI")
[HKEY_LOCAL_MACHINE\\Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts]
"Interface (TrueType)"="DejaVuSans.ttf"
"Interface Bold (TrueType)"="DejaVuSans-Bold.ttf"
END
  cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf ../Fonts
  wine reg import overrides.reg </dev/null &>/dev/null
  wineserver -k || true
  wineserver -w
  cp --remove-destination "$1/ucrtbase.dll" "$home"/icu/Library/bin/icu{uc,dt}78.dll . # NumPy, Qt
  printf '.globl zero\nzero: xor %%eax,%%eax\nret\n' | as -o zero.o
  objcopy -O pe-x86-64 -j .text zero.o zero.obj
  objdump -p "$1/Lib/site-packages/PySide6/Qt6Core.dll" |
    awk '$3 ~ /^(ucnv|UCNV)_/ {print $3" = icuuc78."$3"_78"}' | make_dll icuuc
  printf '%s = zero\n' GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile \
    OpenColorProfileW | make_dll mscms                                        # or Qt finds no screen
  echo 'ProcessPrng = advapi32.SystemFunction036' | make_dll bcryptprimitives # wheels in Rust
  mkdir -p "$WINEPREFIX/dosdevices/unc/localhost"
  ln -sfn ../../../drive_c "$WINEPREFIX/dosdevices/unc/localhost/c\$" # a network share
  touch "$WINEPREFIX/complete"
)

set_up() {
  require micromamba wine ld python3
  mkdir -p "$home"
  install_python "$1"
  make_prefix "$home/$1"
}

# EXTRA ARGUMENTS
run_python() {
  set_up "$1"
  # Python refuses Wine 8's handles for files, so it gets pipes. Wine's services start first, or
  # they would hold the pipes open.
  if wineserver -p60 </dev/null &>/dev/null; then wineboot </dev/null &>/dev/null; fi
  : | WINEPATH="Z:$home/$1;Z:$home/$1/Library/bin" wine "$home/$1/python.exe" "${@:2}" 2>&1 | cat
}

case ${1:-} in
python) run_python dev "${@:2}" ;;
build)
  require makensis
  cd "$source"
  run_python installer -m PyInstaller --noconfirm --workpath "$home/build" packaging/nuhara.spec
  python3 packaging/installer.py
  ;;
prefix)
  WINEPREFIX=$(realpath -m "$2")
  set_up installer
  ;;
*)
  sed -n '2,/^set/s/^# \?//p' "$0" >&2
  exit 2
  ;;
esac
