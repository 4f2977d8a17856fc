#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its Ubuntu 22.04 image. The wheel of ttt-analyze lies beside it.
set -euo pipefail

# Add and drop what your class uses. JavaScript needs Node.js 18.19 or later, since Ubuntu 22.04's own is too old.
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-pip python3-numpy python3-tk default-jdk-headless g++
pip3 install /autograder/source/ttt_analyze-*.whl
