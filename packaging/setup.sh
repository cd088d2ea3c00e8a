# Sourced by packaging/run and packaging/test. Installs what is missing, and says what it does.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages LIST...: the Debian packages named in those files of packaging/debian.
install_packages() {
  local missing=() package as_root=()
  local wanted=$(cd "$ROOT/packaging/debian" && grep -hv '^#' "$@")
  if ! command -v apt-get >/dev/null; then
    command -v tesseract >/dev/null ||
      echo "Scene Reader can install system packages only on Debian and Ubuntu. Please install your system's" \
        "equivalents of:" $wanted >&2
    return
  fi
  local installed=$(dpkg-query -W -f='${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr ' ,' '\n\n')
  for package in $wanted; do
    grep -qxF "$package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -eq 0 ] && return
  echo "Installing the system packages that are missing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    echo "This needs your password. Nothing is shown or spoken as you type it." >&2
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# make_environment [OPTION...]: .venv, from uv.lock. Once it is made, this needs no network.
make_environment() {
  local uv=$(command -v uv || echo "$ROOT/.uv/bin/uv")
  if ! "$uv" --version >/dev/null 2>&1; then
    uv=$ROOT/.uv/bin/uv
    echo "Installing uv, the package manager, into $ROOT/.uv" >&2
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python.txt
    python3 -m venv "$ROOT/.uv"
    "$ROOT/.uv/bin/pip" install --quiet uv >&2
  fi
  [ -d "$ROOT/.venv" ] || echo "Installing the Python libraries into $ROOT/.venv. This takes a few minutes, once." >&2
  UV_PROJECT_ENVIRONMENT=$ROOT/.venv "$uv" sync --project "$ROOT" --frozen --inexact --compile-bytecode --quiet "$@"
}
