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
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# need COMMAND APT DNF PACMAN BREW: note a program that PATH lacks, and its package ("-": there is none).
missing=() packages=()
need() {
  has "$1" && return
  missing+=("$1")
  if has apt-get; then
    packages+=("$2")
  elif has dnf; then
    packages+=("$3")
  elif has pacman; then
    packages+=("$4")
  elif [[ "$5" != - ]]; then
    packages+=("$5")
  fi
}

# Installs all that `need` has noted, in one call.
install_needed() {
  ((${#missing[@]})) || return 0
  step "Installing ${missing[*]}"
  if has apt-get; then
    apt_install "${packages[@]}"
  elif has dnf; then
    as_root dnf install -y "${packages[@]}"
  elif has pacman; then
    as_root pacman -S --needed --noconfirm "${packages[@]}"
  elif has brew && ((${#packages[@]})); then
    brew install "${packages[@]}"
  fi
  local program
  for program in "${missing[@]}"; do
    has "$program" || die "The tests need $program. Put it on PATH, then try again."
  done
  missing=() packages=()
}

# find_python VERSION...: print the first of these that the system, PATH or pyenv has, or else fetch the first with
# micromamba or uv. The system's comes first because it is built with optimisations, and pyenv's is not.
find_python() {
  local version python uv
  for version in "$@"; do
    for python in "/usr/bin/python$version" "python$version" "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python \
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

python_packages() {
  local python="$1" for_hermes="$2" oldest
  if ! [[ -x "$tools/uv" && "$("$tools/python" --version)" == "$("$python" --version)" ]]; then
    "$python" -m venv --clear "$cache/tools"
    "$tools/python" -m pip install --quiet --constraint tests/requirements/tools.txt uv
  fi
  environment tools "$python"
  environment hermes-0.19 "$for_hermes"
  environment hermes-0.22 "$for_hermes"
  library telegram-0.19 # Not in Hermes's environment, where every start would import it.
  library telegram-0.22

  oldest=$(find_python 3.8)
  environment tools-3.8 "$oldest"
  [[ -x "$cache/python-3.8/bin/python" ]] || "$tools/uv" venv --quiet --clear --python "$oldest" "$cache/python-3.8"

  # Compose only reads a file, and needs no engine.
  if has micromamba && ! [[ -x "$cache/compose/bin/docker-compose" ]]; then
    micromamba create -q -y -p "$cache/compose" -c conda-forge docker-compose
  fi
}

npm_packages() {
  is_current hermes_ui/web/node_modules hermes_ui/web/package-lock.json && return
  step "Installing npm packages"
  rm -rf hermes_ui/web/node_modules
  npm --prefix hermes_ui/web ci --no-audit --no-fund --loglevel error
  installed hermes_ui/web/node_modules hermes_ui/web/package-lock.json
}

programs() {
  has chromium-browser || has google-chrome || need chromium chromium chromium chromium chromium
  has firefox-esr || need firefox firefox-esr firefox firefox firefox
  need nginx nginx-light nginx nginx nginx
  need caddy caddy caddy caddy caddy
  need openssl openssl openssl openssl openssl
  need vim vim vim-enhanced vim vim
  need top procps procps-ng procps-ng -
  [[ "$OSTYPE" != linux* ]] || need systemd-analyze systemd systemd systemd -
  has micromamba || need docker-compose docker-compose docker-compose docker-compose docker-compose
  install_needed
  has micromamba || [[ "$(docker-compose version --short)" != 1.* ]] ||
    die "The tests need docker-compose 2 or later, or micromamba."
  if has apt-get && ! has chromium-headless-shell; then # Optional: the same engine, at less cost for each test.
    apt_install chromium-headless-shell || true
  fi
}

# library NAME: the packages of tests/requirements/NAME.txt in a folder, for the PYTHONPATH of the tests that need them.
library() {
  local list="tests/requirements/$1.txt"
  is_current "$cache/$1" "$list" && return
  step "Installing $1"
  "$tools/uv" pip install --quiet --compile-bytecode --no-deps --python "$cache/hermes-0.19/bin/python" \
    --target "$cache/$1" -r "$list"
  installed "$cache/$1" "$list"
}

set_up() {
  need git git git git git
  install_needed
  has npm || die "The tests need Node.js 26 or later. Put it on PATH, then try again."
  local python for_hermes one for_python for_npm
  python=$(find_python 3.15)
  for_hermes=$(find_python 3.11 3.12 3.13)
  for one in "$python" "$for_hermes"; do # The demo makes a virtual environment with the second.
    "$one" -c 'import ensurepip' 2>/dev/null || ! has apt-get || apt_install "$(basename "$one")-venv"
  done

  trap wait EXIT # If one of the three fails, the others are not left running.
  python_packages "$python" "$for_hermes" &
  for_python=$!
  npm_packages &
  for_npm=$!
  programs
  wait "$for_python"
  wait "$for_npm"
  trap - EXIT
}
