#!/bin/sh
# Gradescope runs this once, to build its image. The wheel of arena2048 lies beside it.
set -eu
python3 -m pip install --no-deps --target /autograder/arena2048 /autograder/source/arena2048-*.whl
python3 -m pip install --target /autograder/arena2048 numpy
