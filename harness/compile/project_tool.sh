#!/bin/bash
# Stands in a project's PATH for the tools that install or fetch things, under each of their names.
# Nothing can be installed in the sandbox, so it only checks that the machine has it already. What is
# lacking goes into the file $GAUNTLET_LACKS, so that no student is blamed for a failure.

lacks() { echo "$*" >>"$GAUNTLET_LACKS"; }

real() {
  local program
  if program=$(PATH=${PATH//"${0%/*}:"/} command -v "$1"); then exec "$program" "${@:2}"; fi
  lacks "$1, which is not installed"
  exit 127
}

check_python_package() {
  local name=${1%%[^A-Za-z0-9._-]*}
  case $name in '' | pip | setuptools | wheel) return ;; esac
  (real python3 -Ic 'import importlib.metadata as m, importlib.util as u, sys
u.find_spec(sys.argv[1].replace(".", "_")) or m.version(sys.argv[1])' "$name") 2>/dev/null ||
    lacks "the Python package $name, which is not installed"
}

pip() {
  [[ $1 == install ]] || return 0
  local previous word line
  for word in "${@:2}"; do
    if [[ $previous == -r || $previous == --requirement ]]; then
      # A student who sends only their own files lacks the list.
      [[ ! -f $word ]] || while read -r line || [[ $line ]]; do check_python_package "$line"; done <"$word"
    elif [[ $word != -* ]]; then
      check_python_package "$word"
    fi
    previous=$word
  done
}

apt() {
  local word installs=false
  for word in "$@"; do
    if $installs && [[ $word != -* && ! -d /usr/share/doc/$word ]] && ! type -P "$word" >/dev/null; then
      lacks "the package $word, which is not installed"
    fi
    if [[ $word == install ]]; then installs=true; fi
  done
}

tool=${0##*/}
case $tool in
  sudo)
    while [[ $1 == -* ]]; do shift; done
    exec env "$@"
    ;;
  apt | apt-get) apt "$@" ;;
  pip | pip3) pip "$@" ;;
  python | python3) if [[ "$1 $2" == "-m pip" ]]; then pip "${@:3}"; else real python3 "$@"; fi ;;
  pytest) real python3 -c 'import sys; del sys.path[0]; import pytest; sys.exit(pytest.main())' "$@" ;;
  docker*)
    lacks "docker, which needs a server"
    exit 1
    ;;
  git)
    lacks "git, which needs the repository's history"
    real git "$@"
    ;;
  npm)
    if [[ $1 == test || $1 == run || $1 == start ]]; then real npm "$@"; fi
    lacks "npm $1, which needs the network"
    ;;
  *)
    lacks "$tool, which needs the network"
    exit 1
    ;;
esac
