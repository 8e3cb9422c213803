#!/bin/bash
# Gradescope runs this once, to build the image that grades every submission.
set -euo pipefail

source_folder=$(dirname "$0")
[[ -f $source_folder/gauntlet.tar.gz ]] || source_folder=/autograder/source
cd "$source_folder/.."

if ! { command -v g++ && command -v python3 && command -v javac && command -v tar; } >/dev/null ||
  [[ ! -d /usr/share/zoneinfo ]]; then
  # Gradescope's images are Ubuntu, Fedora, Rocky and CentOS.
  if command -v apt-get >/dev/null; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends \
      g++ python3 default-jdk-headless tzdata
  elif installer=$(command -v dnf || command -v yum); then
    "$installer" install -y gcc-c++ python3 java-devel tzdata tar gzip
  else
    echo "This image has no apt-get, dnf or yum. Choose an Ubuntu base image." >&2
    exit 1
  fi
fi

[[ ! -f source/install-packages ]] || bash source/install-packages

mkdir -p gauntlet cache
tar -xzf source/gauntlet.tar.gz -C gauntlet --strip-components=1
# Where the kernel offers no better, submissions are kept out by running as another user.
chmod 700 source cache gauntlet/share/gauntlet

# The cases go into the image, so that no submission waits for them. If the machine that builds the
# image cannot make them (exit code 3), the one that grades will.
GAUNTLET_CACHE_DIR=$PWD/cache gauntlet/bin/gauntlet ci --prepare \
  --assignment source/course/@ASSIGNMENT@@OPTIONS@ || (($? == 3))
