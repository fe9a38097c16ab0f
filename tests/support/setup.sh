# Sourced by tests/run, at the top of the checkout. `set_up` installs what is missing or out of date.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/hermes-ui-tests"
tools="$cache/tools/bin"
export PATH="$PATH:/usr/sbin:/sbin" # Debian keeps nginx there.

step() { printf '\n== %s\n' "$1"; }
has() { command -v "$1" >/dev/null; }
die() {
  echo "$1" >&2
  exit 1
}

as_root() { if ((EUID)); then sudo "$@"; else "$@"; fi; }
apt_install() {
  [[ "${apt_updated:-}" ]] || as_root apt-get update -qq
  apt_updated=yes
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >/dev/null
}

# need COMMAND APT DNF PACMAN BREW: take a program from PATH, or else install its package ("-": there is none).
need() {
  has "$1" && return
  step "Installing $1"
  if has apt-get; then
    apt_install "$2"
  elif has dnf; then
    as_root dnf install -y "$3"
  elif has pacman; then
    as_root pacman -S --needed --noconfirm "$4"
  elif has brew && [[ "$5" != - ]]; then
    brew install "$5"
  fi
  has "$1" || die "The tests need $1. Put it on PATH, then try again."
}

# find_python VERSION...: print the first of these that PATH or pyenv has, or else fetch the first with micromamba or uv.
find_python() {
  local version python uv
  for version in "$@"; do
    for python in "python$version" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python \
      "$cache/fetched-$version/bin/python"; do
      "$python" -c 'import sys; print(sys.executable)' 2>/dev/null && return
    done
  done
  step "Fetching Python $1" >&2
  if has micromamba && micromamba create -q -y -p "$cache/fetched-$1" -c conda-forge "python=$1" >&2; then
    echo "$cache/fetched-$1/bin/python"
  elif uv=$(PATH="$tools:$PATH" command -v uv); then
    UV_PYTHON_INSTALL_DIR="$cache/fetched" "$uv" run --no-project --python "$1" python -c 'import sys; print(sys.executable)'
  else
    die "The tests need Python $1. Put python$1, uv or micromamba on PATH, then try again."
  fi
}

# is_current FOLDER FILE...: whether FOLDER was installed from these very files. `installed` records that it was.
is_current() { [[ -f "$1/.installed-from" ]] && cat "${@:2}" | cmp -s - "$1/.installed-from"; }
installed() { cat "${@:2}" >"$1/.installed-from"; }

# environment NAME PYTHON: a virtual environment with the packages of tests/requirements/NAME.txt.
environment() {
  local venv="$cache/$1" list="tests/requirements/$1"
  local install=("$tools/uv" pip install --quiet --compile-bytecode --python "$venv/bin/python")
  [[ -x "$venv/bin/python" ]] && is_current "$venv" "$list".* && return
  step "Installing $1"
  [[ -x "$venv/bin/python" ]] || "$tools/uv" venv --quiet --clear --python "$2" "$venv"
  [[ ! -f "$list.hashed.txt" ]] || "${install[@]}" --no-deps --require-hashes -r "$list.hashed.txt"
  "${install[@]}" -r "$list.txt"
  installed "$venv" "$list".*
}

set_up() {
  need git git git git git
  need npm npm npm npm node
  has chromium-browser || has google-chrome || need chromium chromium chromium chromium chromium
  if has apt-get && ! has chromium-headless-shell; then # Optional: the same engine, at less cost for each test.
    apt_install chromium-headless-shell || true
  fi
  has firefox-esr || need firefox firefox-esr firefox firefox firefox
  need nginx nginx-light nginx nginx nginx
  need caddy caddy caddy caddy caddy
  need openssl openssl openssl openssl openssl
  [[ "$OSTYPE" != linux* ]] || need systemd-analyze systemd systemd systemd -

  if ! [[ -x "$cache/compose/bin/docker-compose" ]]; then # It only reads a file, and needs no engine.
    if has micromamba; then
      micromamba create -q -y -p "$cache/compose" -c conda-forge docker-compose
    else
      need docker-compose docker-compose docker-compose docker-compose docker-compose
      [[ "$(docker-compose version --short)" != 1.* ]] || die "The tests need docker-compose 2 or later, or micromamba."
    fi
  fi

  local python oldest
  python=$(find_python 3.11 3.12 3.13) # What Hermes runs on.
  if ! [[ -x "$tools/python" ]] || ! is_current "$cache/tools" tests/requirements/tools.txt; then
    step "Installing tools"
    "$python" -c 'import ensurepip' 2>/dev/null || ! has apt-get || apt_install "$(basename "$python")-venv"
    [[ -x "$tools/pip" && -x "$tools/python" ]] || "$python" -m venv --clear "$cache/tools"
    "$tools/python" -m pip install --quiet -r tests/requirements/tools.txt
    installed "$cache/tools" tests/requirements/tools.txt
  fi
  environment hermes-0.19 "$python"
  environment hermes-0.22 "$python"

  oldest=$(find_python 3.8)
  environment tools-3.8 "$oldest"
  [[ -x "$cache/python-3.8/bin/python" ]] || "$tools/uv" venv --quiet --clear --python "$oldest" "$cache/python-3.8"

  if ! is_current hermes_ui/web/node_modules hermes_ui/web/package-lock.json; then
    step "Installing npm packages"
    rm -rf hermes_ui/web/node_modules
    npm --prefix hermes_ui/web ci --no-audit --no-fund --loglevel error
    installed hermes_ui/web/node_modules hermes_ui/web/package-lock.json
  fi
}
